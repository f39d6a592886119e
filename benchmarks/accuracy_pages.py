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
from vexspider.learn.example import Example, examples_from, load_examples
from vexspider.learn.induce import learn, viewport_for
from vexspider.reader.teaching import draft
from vexspider.view import View
from vexspider.wrapper.model import Engine, Wrapper
from vexspider.wrapper.store import Store

FOLDS = 3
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
    """A page that has no scripts is the same live."""
    path = layer_path(folder, source, page, mode)
    return Layer.load(path if path.exists() or mode != "live" else layer_path(folder, source, page, "layout"))


def taught(
    folder: Path, source: Path, engine: Engine = "default", page: dict[str, Any] | None = None
) -> Wrapper | None:
    """The wrapper from the source's example, or from the first record of another page. None if it is refused."""
    for mode in ["wide"] if engine == "vex" else ["layout", "live"]:
        if not (path := layer_path(folder, source, (page or pages_of(source)[0])["name"], mode)).exists():
            continue
        start = draft(engine).model_copy(update={"render": "live" if mode == "live" else "layout"})
        with suppress(ExampleError), tempfile.TemporaryDirectory() as scratch:
            examples = _first_record(source, page) if page else load_examples(source / "example.json", {})
            Store(scratch).save("source", learn(start, Layer.load(path), examples))
            return Store(scratch).load("source")  # what is measured is what a file can hold
    return None


def _first_record(source: Path, page: dict[str, Any]) -> list[Example]:
    fields, record = read_json(source / "source.json")["fields"], read_json(source / f"{page['name']}.json")[0]
    return examples_from({name: {field["kind"]: record.get(name)} for name, field in fields.items()}, {})


def render(folder: Path, chosen: Sequence[Path], wide: Sequence[Path]) -> None:
    """Save the layers that `folder` lacks: `layout` for every page, `live` if it has scripts, `wide` for Vex."""
    asyncio.run(_render(folder, chosen, wide))


async def _render(folder: Path, chosen: Sequence[Path], wide: Sequence[Path]) -> None:
    async with Renderer(timeout=180) as renderer:

        async def render_page(source: Path, page: str, url: str) -> None:
            path = layer_path(folder, source, page, "layout")
            path.parent.mkdir(parents=True, exist_ok=True)
            if source in wide and not (wide_path := layer_path(folder, source, page, "wide")).exists():
                (await renderer.lay_out(await renderer.download(url), View(viewport_for("vex")))).save(wide_path)
            if not path.exists():
                layer = await renderer.lay_out(await renderer.download(url), draft().view)
                if layer.scripts_pending:
                    (await _live(renderer, source, page, url)).save(layer_path(folder, source, page, "live"))
                layer.save(path)

        for source in chosen:
            with scorecard(source.parent.parent).serve(source, pages_of(source)) as urls:
                await asyncio.gather(*(render_page(source, page, url) for page, url in urls.items()))


async def _live(renderer: Renderer, source: Path, page: str, url: str) -> Layer:
    """There is no wrapper yet to wait for records with, so wait for the first that is expected."""
    first = [str(value) for record in read_json(source / f"{page}.json")[:1] for value in record.values()][:1]
    return await renderer.run_live(
        url, lambda layer: all(value in layer.text for value in first) and layer.texts, draft().view
    )


def fold_of(source: str) -> int:
    """Which fit leaves the source out. Sources of one site share the first word of their names, and so their fold."""
    site = re.sub(r"^(recipe|app|q|auto|book|camera|job|movie|nbaplayer|restaurant|university)_", "", source)
    return zlib.crc32(site.partition("_")[0].encode()) % FOLDS
