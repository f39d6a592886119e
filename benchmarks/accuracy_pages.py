"""The labelled pages that accuracy is measured on: rendering each once, and their scorer."""

import asyncio
import importlib.util
import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from vexspider.browser import Renderer
from vexspider.layer import Layer
from vexspider.learn.induce import viewport_for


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


def set_aside(collection: Path) -> list[Path]:
    """Every third source by name. Nothing is tuned on these, and only their totals are looked at."""
    return sources(collection)[1::3]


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


def render(folder: Path, chosen: Sequence[Path], wide: Sequence[Path]) -> None:
    """Save the layers that `folder` lacks: `layout` for every page, `live` if it has scripts, `wide` for Vex."""
    asyncio.run(_render(folder, chosen, wide))


async def _render(folder: Path, chosen: Sequence[Path], wide: Sequence[Path]) -> None:
    async with Renderer(timeout=180) as renderer:

        async def render_page(source: Path, page: str, url: str) -> None:
            path = layer_path(folder, source, page, "layout")
            path.parent.mkdir(parents=True, exist_ok=True)
            if source in wide and not (wide_path := layer_path(folder, source, page, "wide")).exists():
                (await renderer.lay_out(await renderer.download(url), viewport_for("vex"))).save(wide_path)
            if not path.exists():
                layer = await renderer.lay_out(await renderer.download(url))
                if layer.scripts_pending:
                    (await _live(renderer, source, page, url)).save(layer_path(folder, source, page, "live"))
                layer.save(path)

        for source in chosen:
            with scorecard(source.parent.parent).serve(source, pages_of(source)) as urls:
                await asyncio.gather(*(render_page(source, page, url) for page, url in urls.items()))


async def _live(renderer: Renderer, source: Path, page: str, url: str) -> Layer:
    """There is no wrapper yet to wait for records with, so wait for the first that is expected."""
    first = [str(value) for record in read_json(source / f"{page}.json")[:1] for value in record.values()][:1]
    return await renderer.run_live(url, lambda layer: all(value in layer.text for value in first) and layer.texts)
