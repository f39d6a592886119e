"""A plan with the record of its checks, as a file keeps it from one crawl to the next."""

import logging
import os
import time
from contextlib import suppress
from dataclasses import dataclass, field, fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson

from vexspider.files import write_whole
from vexspider.layer.checks import NEEDED_PROPERTIES
from vexspider.plan.document import digest, without_paint
from vexspider.plan.plan import Plan
from vexspider.plan.rules import Rule, Rules
from vexspider.plan.steps import Steps
from vexspider.plan.styles import Kind, Showing, Styles
from vexspider.wrapper.model import Wrapper

FORMAT = f"2 {version('vexspider')}"  # a plan is only a cache, so a file of any other is passed over
UNUSED = 60 * 86400  # seconds after which a file that no crawl has written is deleted


@dataclass
class Checks:
    proofs: int = 0
    """How many renders it has foretold."""
    sampled: float = 0.0
    """When a render last agreed with it."""
    unchecked: list[str] = field(default_factory=list)
    """The addresses that it has answered since then."""
    is_dropped: bool = False
    """A render has disagreed with it after it had answered pages. A new one would be blind in the same way."""

    saved: int = 0
    """How many of `unchecked` the file had when it was last read or written."""

    def merge(self, written: "Checks") -> None:
        """Take in what the file has now: other processes may have used the same plan."""
        self.is_dropped |= written.is_dropped
        if written.sampled >= self.sampled:
            self.sampled, self.unchecked = written.sampled, [*written.unchecked, *self.unchecked[self.saved :]]


@dataclass
class KeptPlan:
    plan: Plan
    stylesheets: str
    """A digest of their texts."""
    checks: Checks = field(default_factory=Checks)


def stylesheets_digest(texts: list[str]) -> str:
    """Of their ASCII alone, which is the same whoever has decoded them."""
    return digest("\0".join(without_paint(text).encode("ascii", "ignore").decode() for text in texts))


class PlanFiles:
    """Those of one revision of a wrapper. No fault of a file, or of the folder, is an error."""

    def __init__(self, state: Path, wrapper: Wrapper) -> None:
        self._folder = state / "plans"
        self._wrapper = wrapper
        self._revision = digest(FORMAT + wrapper.model_dump_json(exclude={"start_url", "query_url", "navigation"}))

    def exist(self) -> bool:
        with suppress(OSError):
            return any(self._folder.glob(f"{self._revision}-*"))
        return False

    def has(self, styling: str) -> bool:
        with suppress(OSError):
            return self._path(styling).is_file()
        return False

    def load(self, styling: str, stylesheets: list[str]) -> KeptPlan | None:
        """None unless it was made for just these texts."""
        if not (data := self._read(styling)) or data["stylesheets"] != stylesheets_digest(stylesheets):
            return None
        styles = Styles(Rules(Rule(*rule) for rule in data["rules"]), Steps.for_styles(stylesheets))
        _restore(styles, data["kinds"], data["joints"])
        plan = Plan(self._wrapper, styles, data["places"], data["strays"], set(data["odd"]), set(data["had"]))
        return KeptPlan(plan, data["stylesheets"], Checks(**data["checks"]))

    def save(self, styling: str, kept: KeptPlan) -> None:
        if (old := self._read(styling)) and old["stylesheets"] == kept.stylesheets:
            kept.checks.merge(Checks(**old["checks"]))
        kept.checks.saved = len(kept.checks.unchecked)
        plan = kept.plan
        data = {
            "stylesheets": kept.stylesheets,
            "checks": kept.checks,
            "rules": list(map(tuple, plan.styles.rules.all)),
        }
        data |= {"places": plan.places, "strays": plan.strays, "odd": sorted(plan.odd), "had": sorted(plan.had)}
        data |= _flattened(plan.styles)
        try:
            text = orjson.dumps(data).decode()
            write_whole(self._path(styling), f"{_seal(text)}\n{text}".encode())
        except (OSError, orjson.JSONEncodeError) as error:
            logging.getLogger("vexspider").info("a plan cannot be kept in %s: %s", self._folder, error)

    def prune(self) -> None:
        with suppress(OSError), os.scandir(self._folder) as files:
            for file in files:
                if file.stat().st_mtime < time.time() - UNUSED:
                    Path(file).unlink()

    def _path(self, styling: str) -> Path:
        return self._folder / f"{self._revision}-{styling}.plan"

    def _read(self, styling: str) -> Any:
        """The first line is the seal of the rest."""
        with suppress(OSError, ValueError):
            check, _, text = self._path(styling).read_text(encoding="utf-8").partition("\n")
            return orjson.loads(text) if check == _seal(text) else None


def _seal(text: str) -> str:
    """It fits only a file that is whole, and that has the parts which this code writes."""
    return digest(f"{[each.name for each in fields(Checks)]}{Rule._fields}{Showing._fields}{NEEDED_PROPERTIES}{text}")


def _flattened(styles: Styles) -> dict[str, Any]:
    """The kinds that renders have shown, each with the number of its parent."""
    numbers: dict[Kind | None, int] = {styles.top: 0}
    kinds = []
    for kind in styles.kinds():
        if kind.is_seen and kind.parent in numbers:
            kinds.append([numbers[kind.parent], kind.step, kind.is_sure, kind.showing and tuple(kind.showing)])
            numbers[kind] = len(kinds)
    pairs = (
        (numbers.get(first), numbers.get(second), *rest, joint)
        for (first, second, *rest), joint in styles.joints.items()
    )
    return {"kinds": kinds, "joints": [pair for pair in pairs if pair[0] and pair[1]]}


def _restore(styles: Styles, kinds: list[Any], joints: list[Any]) -> None:
    numbered = [styles.top]
    for parent, step, is_sure, showing in kinds:
        kind = numbered[parent].children[step] = Kind(numbered[parent], step, is_seen=True, is_sure=is_sure)
        if showing:
            kind.showing = styles.by_step[step] = Showing(tuple(showing[0]), showing[1], tuple(showing[2]))
        numbered.append(kind)
    styles.joints = {(numbered[first], numbered[second], between): joint for first, second, between, joint in joints}
