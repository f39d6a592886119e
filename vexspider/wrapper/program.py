"""A small program that reads one field, as a wrapper stores it."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from vexspider.page.terms import Unit
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.part import Amount, Count, Part, PositiveCount

ANCHORS = ("column", "label", "follows", "heading", "within", "path", "link", "look")
Gather = Literal["one", "run", "all", "range"]
Key = Annotated[str, Field(min_length=1)]


class Program(Part):
    """Its anchor says where to look, `take` and `gather` which pieces there hold values, and `cut` which part of each.

    With no anchor, it looks on the whole page.
    """

    column: Key | None = None
    """In a list: under this heading of a table."""
    label: Key | None = None
    """Right after this caption."""
    follows: Key | None = None
    """Right after this text, which may be a label or only a neighbour."""
    heading: Key | None = None
    """In what this heading governs."""
    until: Key | None = None
    """With `heading`: up to this heading, where the page has it."""
    within: Key | None = None
    """In an element that has this tag or class."""
    path: Key | None = None
    """At the end of exactly these steps."""
    link: Key | None = None
    """In a link whose address has this first folder, as `/tags/`."""
    look: Key | None = None
    """In a piece that is set like this."""

    take: str = ""
    """The tag and classes that the piece's element must have."""
    without: list[Key] = []
    """Tags and classes of elements that are passed over."""
    unit: Unit = "element"
    struck: bool = False
    """The value is struck through. Otherwise such text is passed over."""
    gather: Gather = "one"
    """The `nth` piece; it and the like ones that follow with only joints between them; all; or as one value, all
    from it to the last like sibling."""
    nth: PositiveCount = 1
    headings: bool = False
    """A list's values may be set like headings. Otherwise those are its sub-headings, and are passed over."""
    cut: Cut = Cut()
    inner: list[str] = []
    """Elements at the example's edges that were part of its value."""
    weight: Amount = 1.0
    """What its answer counts for in the vote."""
    fallback: Count = 0
    """It votes only where all programs with a lower number find nothing."""

    @property
    def anchor(self) -> str:
        """Its kind of anchor. One that has none goes by what it takes."""
        return next((name for name in ANCHORS if getattr(self, name)), "take")

    @model_validator(mode="after")
    def _one_anchor(self) -> Self:
        if sum(bool(getattr(self, name)) for name in ANCHORS if name != "look") > 1:
            raise ValueError("a program has one anchor: column, label, follows, heading, within, path or link")
        return self
