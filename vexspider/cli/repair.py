"""`vexspider repair`."""

import asyncio
import shlex
from argparse import Namespace

from vexspider.browser import Renderer
from vexspider.cli.memory import memory_of
from vexspider.cli.output import Exit, Progress, UsageError, complain, counted, inert, print_json, tell
from vexspider.cli.pages import passed_on, warn_of
from vexspider.cli.preview import print_preview
from vexspider.health.redaction import without_secrets
from vexspider.reader.logins import Logins
from vexspider.reader.mend import Proposal, propose
from vexspider.reader.visit import started, visit
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store


def run(arguments: Namespace) -> int:
    name, store = arguments.name, Store(arguments.wrappers)
    wrapper = store.load(name)
    past, known = memory_of(arguments, name, wrapper)

    async def go(progress: Progress) -> Proposal:
        progress.show(f"Loading {arguments.page}")
        async with started(Renderer(access=Logins(arguments.access).of(arguments.name))) as renderer:
            layer = (await visit(renderer, wrapper, arguments.page)).layer
            progress.show("Repairing")
            return propose(wrapper, layer, past, known)

    with Progress() as progress:
        proposal = asyncio.run(go(progress))
    if arguments.pick is not None:
        proposal = _picked(proposal, arguments.pick)
    revisions, number = Revisions(store, name), None
    if proposal.wrapper and not arguments.dry_run:
        number = revisions.add(proposal.wrapper, without_secrets(f"repaired from {arguments.page}"))
    (_print_json if arguments.json else _print_words)(arguments, proposal, number)
    for loss in proposal.losses:
        complain("WARNING", loss)
    if number:
        tell(f"Revision {number} of {name} is in force; see {revisions.diff_file(number)}.")
        tell(f"`vexspider rollback {name}` undoes it.")
    elif proposal.wrapper:
        tell("Nothing was written. Without --dry-run, this repair is put in force.")
    warn_of(name, arguments.page, proposal.reading.verdict)
    for choice in range(1, len(proposal.choices) + 1):
        command = shlex.join(["vexspider", "repair", name, arguments.page, *_options(arguments), "--pick", str(choice)])
        tell(f"If reading {choice} is right: {command}")
    label = shlex.join(["vexspider", "label", name, arguments.page, *_options(arguments)])
    if proposal.needs_a_pick:
        tell(f"To see the readings on the page, and take one or teach it by clicks: {label}")
    if proposal.needs_a_person and not wrapper.layouts:
        command = shlex.join(["vexspider", "learn", name, arguments.page, *passed_on(arguments), "--add-layout"])
        tell(f"To teach it this page: {command} --example FILE")
    elif proposal.needs_a_person and not proposal.needs_a_pick:
        tell(f"To teach it this page by clicks: {label}")
    return Exit.BROKEN if proposal.reading.verdict.status == "broken" else Exit.HEALTHY


def _picked(proposal: Proposal, number: int) -> Proposal:
    choices = proposal.offers
    if not 0 < number <= len(choices):
        raise UsageError(f"--pick {number}: the page has {counted(len(choices), 'reading')} to pick from")
    return choices[number - 1]


def _options(arguments: Namespace) -> list[str]:
    """Those that the readings depend on. A login in the history's address is not shown."""
    places = {"--state": arguments.state, "--history": arguments.history and without_secrets(str(arguments.history))}
    return [*passed_on(arguments), *(str(word) for pair in places.items() if pair[1] for word in pair)]


def _print_json(arguments: Namespace, proposal: Proposal, revision: int | None) -> None:
    print_json(
        {
            "repaired": revision is not None,
            "revision": revision,
            "url": arguments.page,
            "status": proposal.reading.verdict.status,
            "records": len(proposal.reading.records),
            "reasons": [*proposal.reasons, *proposal.losses],
            "changes": proposal.changes,
            "choices": [{"records": each.reading.records, "losses": each.losses} for each in proposal.choices],
        }
    )


def _print_words(arguments: Namespace, proposal: Proposal, revision: int | None) -> None:
    if proposal.wrapper:
        print_preview(proposal.reading.records)
        found = counted(len(proposal.reading.records), "record")
        print(f"{arguments.name} {'is repaired, and reads' if revision else 'can be repaired, to read'} {found}")
    else:
        print(f"{arguments.name} is not changed")
    for line in (*proposal.reasons, *proposal.changes):
        print(f"  {inert(line)}")
    for number, choice in enumerate(proposal.choices, 1):
        print(f"Reading {number}, of {counted(len(choice.reading.records), 'record')}:")
        print_preview(choice.reading.records)
        for loss in choice.losses:
            print(f"  {inert(loss)}")
