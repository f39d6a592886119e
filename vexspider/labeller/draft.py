"""All that a person has said about one wrapper so far. It never changes, so that undoing is going back to one."""

from dataclasses import dataclass, replace

from vexspider.labeller.snapshot import Snapshot
from vexspider.learn.locate import Seed
from vexspider.learn.reject import Rejection
from vexspider.wrapper.model import FieldSpec, Wrapper


@dataclass(frozen=True)
class Marks:
    """What was pointed at on one page."""

    snapshot: Snapshot
    corrects: bool
    """The page has a layout that the wrapper reads well. Otherwise it gets one of its own, and the others stay."""
    examples: tuple[Seed, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    control: int | None = None
    """The element that leads to the next page."""


@dataclass(frozen=True)
class Draft:
    name: str
    base: Wrapper
    """The layouts that the wrapper was opened with, and the fields, options and navigation as they are now."""
    snapshot: Snapshot
    """The page on show."""
    marks: tuple[Marks, ...] = ()
    guessed: frozenset[str] = frozenset()
    """The fields of which nobody has said whether they are lists."""
    merged: int = 0
    """How many of the edits that others have made to its file it has taken in."""

    def with_base(self, **changes: object) -> "Draft":
        return replace(self, base=self.base.model_copy(update=changes))

    def with_navigation(self, **changes: object) -> "Draft":
        return self.with_base(navigation=self.base.navigation.model_copy(update=changes))

    def with_marks(self, marks: Marks) -> "Draft":
        """In place of those of the same page."""
        pages = {each.snapshot: each for each in (*self.marks, marks)}
        return replace(self, marks=tuple(each for each in pages.values() if each.examples or each.control is not None))

    def without_controls(self) -> "Draft":
        return replace(self, marks=tuple(replace(each, control=None) for each in self.marks if each.examples))

    def with_field(self, name: str, spec: FieldSpec) -> "Draft":
        return self.with_base(fields=self.base.fields | {name: spec})

    def as_list(self, name: str, many: bool) -> "Draft":
        """A field that stops being a list keeps the first of each example's values."""
        spec = self.base.fields[name]
        quantifier = ("*" if spec.optional else "+") if many else "?" if spec.optional else "1"
        marks = tuple(
            replace(
                each, examples=tuple(e if many or name not in e else e | {name: e[name][:1]} for e in each.examples)
            )
            for each in self.marks
        )
        return replace(self.with_field(name, spec.model_copy(update={"quantifier": quantifier})), marks=marks)
