"""`vexspider test`."""

from argparse import Namespace
from collections import Counter
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from vexspider.cli.output import Exit, complain, counted, inert, tell
from vexspider.errors import VexspiderError, WrapperError
from vexspider.reader import pool
from vexspider.reader.kept import KeptPages, load
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store
from vexspider.wrapper.vertical import Verticals

SHOWN = 20  # differences of a page


def run(arguments: Namespace) -> int:
    store = Store(arguments.wrappers)
    names = list(dict.fromkeys(name for given in arguments.names or ["*"] for name in _names(given, store)))
    outcomes, untested = Counter[str](), []
    with pool.running():
        for name in names:
            try:
                wrapper, files = store.load(name), KeptPages(store, name).files()
            except WrapperError as error:
                complain("ERROR", str(error))
                outcomes["failed"] += 1
                continue
            untested += [] if files else [name]
            outcomes.update(_test(name, wrapper, file, accept=arguments.accept) for file in files)
    if untested:
        # To pass a wrapper that was asked for by name, with nothing read, would be a check that cannot fail.
        is_error = not outcomes or not set(untested).isdisjoint(arguments.names)
        complain("ERROR" if is_error else "WARNING", f"no page is kept for {', '.join(untested)}: learn with --keep")
        outcomes["failed"] += is_error
    pages = outcomes["same"] + outcomes["differs"] + outcomes["accepted"]
    if pages:
        accepted = f", {outcomes['accepted']} accepted" if arguments.accept else ""
        tell(f"{counted(pages, 'page')}: {outcomes['same']} the same, {outcomes['differs']} different{accepted}.")
    if outcomes["differs"] and not arguments.accept:
        tell("If what is read now is right, run this again with --accept.")
    return Exit.BROKEN if outcomes["differs"] else Exit.ERROR if outcomes["failed"] else Exit.HEALTHY


def _names(given: str, store: Store) -> list[str]:
    """A wrapper's name, a pattern, or a vertical's name for its sources and their detail wrappers."""
    if given in (verticals := Verticals(store)):
        names = list(verticals.load(given).sources)
        for name in names:
            with suppress(WrapperError):  # its test reports that
                names += [own for own in store.load(name).navigation.details.values() if own not in names]
        return names
    if not set(given) & set("*?["):
        return [given]
    if not (matched := [name for name in store.names() if store.is_own(name) and fnmatchcase(name, given)]):
        raise WrapperError(f"no wrapper in {store.folder} matches {given!r}")
    return matched


def _test(name: str, wrapper: Wrapper, file: Path, *, accept: bool) -> str:
    try:
        page = load(file)
        reading = pool.read(wrapper, page.layer)
        differences = page.differences(reading)
        outcome = "same" if not differences else "accepted" if accept and reading.records else "differs"
        if outcome == "accepted":
            page.accept(reading)
    except VexspiderError as error:
        complain("ERROR", f"{name}: {error}")
        return "failed"
    print(inert(f"{outcome:<9} {name}  {file} ({counted(len(reading.records), 'record')})"))
    for line in differences[:SHOWN]:
        print(inert(f"  {line}"))
    if differences[SHOWN:]:
        print(f"  and {len(differences) - SHOWN} more")
    return outcome
