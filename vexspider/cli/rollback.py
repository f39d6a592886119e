"""`vexspider rollback`."""

from argparse import Namespace

from vexspider.cli.output import Exit, UsageError, inert, tell
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store


def run(arguments: Namespace) -> int:
    name, store = arguments.name, Store(arguments.wrappers)
    revisions = Revisions(store, name)
    if not revisions.all():
        store.load(name)  # says if it is unknown
    if not arguments.list:
        tell(f"Revision {revisions.restore(arguments.revision)} of {name} is in force.")
        return Exit.HEALTHY
    if arguments.revision is not None:
        raise UsageError("--list takes no REVISION")
    in_force = revisions.in_force()
    for revision in revisions.all():
        mark = "*" if revision.number == in_force else " "
        print(inert(f"{mark} {revision.number:>3}  {revision.date}  {revision.note}"))
    if not revisions.all():
        tell(f"{name} has no earlier revision.")
    elif not in_force:
        tell(f"{store.path(name)} is like none of these.")
    return Exit.HEALTHY
