"""The labelled pages that accuracy is measured on: rendering each once, and their scorer."""

import asyncio
import importlib.util
import json
import re
import tempfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from vexspider.browser import Renderer
from vexspider.errors import ExampleError
from vexspider.layer import Layer
from vexspider.learn.doubt import cross_checked
from vexspider.learn.example import Example, examples_from, load_examples, without_nulls
from vexspider.learn.folds import needs_unfolding
from vexspider.learn.induce import learn, viewport_for
from vexspider.reader.reading import read
from vexspider.reader.teaching import draft
from vexspider.view import View
from vexspider.wrapper.model import Engine, Wrapper
from vexspider.wrapper.store import Store

FOLDS = 3
CLOSED = ".closed"
COLLECTIONS = {
    "corpus": "corpus",
    "quirks": "quirks",
    "swde": "swde",
    "sites": "sites",
    "courts": "verticals/courts",
    "court_years": "verticals/court_years",
    "recipes": "verticals/recipes",
}


@cache
def scorecard(folder: Path) -> ModuleType:
    """The scorer in the folder, or in one above it."""
    path = next(path for each in (folder, *folder.parents) if (path := each / "scorecard.py").exists())
    spec = importlib.util.spec_from_file_location("scorecard", path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def sources(collection: Path) -> list[Path]:
    return sorted(path.parent for path in collection.glob("*/source.json"))


def set_aside(chosen: Sequence[Path]) -> list[Path]:
    """Every third source by name. Nothing is tuned on these, and only their totals are looked at."""
    return list(chosen[1::3])


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def pages_of(source: Path) -> list[dict[str, Any]]:
    pages: list[dict[str, Any]] = read_json(source / "source.json")["pages"]
    return pages


def is_early(source: Path) -> bool:
    """It dates from 2000 to 2004, the web that Vex was made for."""
    about = read_json(source / "source.json")["about"]
    return bool(re.search(r"\b200[0-4]\b", f"{pages_of(source)[0].get('date')} {about}"))


def layer_path(folder: Path, source: Path, page: str, mode: str) -> Path:
    return folder / source.parent.name / source.name / f"{page}.{mode}.json"


def layer_of(folder: Path, source: Path, page: str, mode: str) -> Layer:
    """A page that has no scripts is the same live, and one that has no folds is the same closed."""
    opened = mode.removesuffix(CLOSED)
    if opened == "live" and not layer_path(folder, source, page, opened).exists():
        return layer_of(folder, source, page, mode.replace("live", "layout"))
    path = layer_path(folder, source, page, mode)
    return Layer.load(path if path.exists() else layer_path(folder, source, page, opened))


def fullest_layer(folder: Path, source: Path, page: str) -> Layer:
    """The one that shows most: live, with its folds open."""
    return layer_of(folder, source, page, "live")


def mode_of(wrapper: Wrapper) -> str:
    """That of the layers which it reads."""
    return "wide" if wrapper.engine == "vex" else wrapper.render + CLOSED * (not wrapper.unfold)


def taught(
    folder: Path,
    source: Path,
    engine: Engine = "default",
    page: dict[str, Any] | None = None,
    given: Sequence[Example] = (),
) -> Wrapper | None:
    """The wrapper from the source's example, or from another page's: its first record, unless one is given.

    None if it is refused.
    """
    name = (page or pages_of(source)[0])["name"]

    def learned(start: Wrapper) -> tuple[Wrapper, Layer] | None:
        with suppress(ExampleError), tempfile.TemporaryDirectory() as scratch:
            examples = given or _examples(source, page)
            Store(scratch).save(
                "source", learn(start, layer := layer_of(folder, source, name, mode_of(start)), examples)
            )
            return Store(scratch).load("source"), layer  # what is measured is what a file can hold
        return None

    for mode in ["layout", "live"][: 1 + (engine != "vex" and layer_path(folder, source, name, "live").exists())]:
        if not (opened := learned(start := draft(engine).model_copy(update={"render": mode}))):
            continue
        wrapper, layer = opened
        if not wrapper.unfold:
            return wrapper
        shut = {"unfold": False}
        closed = (
            learned(start.model_copy(update=shut)) if layer.was_unfolded else (wrapper.model_copy(update=shut), layer)
        )
        return (
            closed[0]
            if closed and not needs_unfolding(wrapper, read(*opened).records, read(*closed).records)
            else wrapper
        )
    return None


def as_by_the_command(
    folder: Path,
    source: Path,
    engine: Engine = "default",
    page: dict[str, Any] | None = None,
    given: Sequence[Example] = (),
) -> Wrapper | None:
    """As `taught`, and cross-checked. That takes time, and changes only verdicts. No doubt is answered."""
    if not (wrapper := taught(folder, source, engine, page, given)):
        return None
    layer = layer_of(folder, source, (page or pages_of(source)[0])["name"], mode_of(wrapper))
    return cross_checked(wrapper, layer, without_nulls(given or _examples(source, page))[0])[0]


def _examples(source: Path, page: dict[str, Any] | None) -> list[Example]:
    if not page:
        return load_examples(source / "example.json", {})
    fields, record = read_json(source / "source.json")["fields"], read_json(source / f"{page['name']}.json")[0]
    return examples_from({name: {field["kind"]: record.get(name)} for name, field in fields.items()}, {})


def render(folder: Path, chosen: Sequence[Path], wide: Sequence[Path]) -> None:
    """Save the layers that `folder` lacks: `layout` for every page, `live` if it has scripts, `wide` for Vex.

    A page that has folds is also saved with them closed.
    """
    asyncio.run(_render(folder, chosen, wide))


async def _render(folder: Path, chosen: Sequence[Path], wide: Sequence[Path]) -> None:
    async with Renderer(timeout=180) as renderer:

        async def render_page(source: Path, page: str, url: str) -> None:
            path = layer_path(folder, source, page, "layout")
            path.parent.mkdir(parents=True, exist_ok=True)
            if source in wide and not (wide_path := layer_path(folder, source, page, "wide")).exists():
                (await renderer.lay_out(await renderer.download(url), View(viewport_for("vex")))).save(wide_path)
            if not path.exists():
                layer = await renderer.lay_out(download := await renderer.download(url), draft().view)
                if layer.was_unfolded:
                    (await renderer.lay_out(download)).save(layer_path(folder, source, page, f"layout{CLOSED}"))
                if layer.scripts_pending:
                    live = await _live(renderer, source, page, url, draft().view)
                    live.save(layer_path(folder, source, page, "live"))
                    if live.was_unfolded:
                        closed = await _live(renderer, source, page, url, View())
                        closed.save(layer_path(folder, source, page, f"live{CLOSED}"))
                layer.save(path)

        for source in chosen:
            with scorecard(source.parent.parent).serve(source, pages_of(source)) as urls:
                await asyncio.gather(*(render_page(source, page, url) for page, url in urls.items()))


async def _live(renderer: Renderer, source: Path, page: str, url: str, view: View) -> Layer:
    """There is no wrapper yet to wait for records with, so wait for the first that is expected."""
    first = [str(value) for record in read_json(source / f"{page}.json")[:1] for value in record.values()][:1]
    return await renderer.run_live(url, lambda layer: all(value in layer.text for value in first) and layer.texts, view)


def fold_of(source: str) -> int:
    """Which fit leaves the source out. Sources of one site share the first word of their names, and so their fold."""
    site = re.sub(r"^(recipe|app|q|auto|book|camera|job|movie|nbaplayer|restaurant|university)_", "", source)
    return zlib.crc32(site.partition("_")[0].encode()) % FOLDS
