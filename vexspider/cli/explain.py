"""`vexspider explain`."""

import asyncio
from argparse import Namespace
from pathlib import Path

from vexspider.cli.output import Exit, Progress, UsageError, counted, inert, tell
from vexspider.cli.words import describe
from vexspider.errors import VexspiderError
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store


def run(arguments: Namespace) -> int:
    if arguments.picture and arguments.page is None:
        raise UsageError("--picture needs a PAGE to draw")
    store = Store(arguments.wrappers)
    wrapper = store.load(arguments.name)
    lines = [f"{arguments.name} ({store.find(arguments.name)})", *describe(wrapper)]
    if arguments.page is None:
        print(*map(inert, lines), sep="\n")
        return Exit.HEALTHY
    path = arguments.picture or Path(f"{arguments.name}.png")
    print(*map(inert, [*lines, "", *_draw(arguments, wrapper, path)]), sep="\n")
    tell("A feed has no picture." if wrapper.is_feed else f"Wrote {path}.")
    return Exit.HEALTHY


def _draw(arguments: Namespace, wrapper: Wrapper, path: Path) -> list[str]:
    """Write the picture, and return the verdict in words."""
    from vexspider.browser import Renderer
    from vexspider.reader.logins import Logins
    from vexspider.reader.picture import picture
    from vexspider.reader.reading import Reading
    from vexspider.reader.visit import started, visit

    page = arguments.page

    async def go() -> tuple[bytes | None, Reading]:
        async with started(Renderer(access=Logins(arguments.access).of(arguments.name))) as renderer:
            if wrapper.is_feed:
                return None, (await visit(renderer, wrapper, page)).reading
            return await picture(renderer, wrapper, page)

    with Progress() as progress:
        progress.show(f"Drawing {page}")
        png, reading = asyncio.run(go())
    try:
        if png:
            path.write_bytes(png)
    except OSError as error:
        raise VexspiderError(f"cannot write {path}: {error.strerror}") from error
    summary = f"On {page}: {reading.verdict.status}, {counted(len(reading.records), 'record')}"
    return [summary, *(f"  {reason}" for reason in reading.verdict.reasons)]
