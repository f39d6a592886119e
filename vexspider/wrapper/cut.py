"""How a value is cut out of a longer text, as a wrapper stores it."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from vexspider.page.terms import Kind
from vexspider.wrapper.checks import check_pattern
from vexspider.wrapper.part import LARGEST, Part

Pattern = Annotated[str, AfterValidator(check_pattern)]
Ordinal = Annotated[int, Field(ge=-1, le=LARGEST)]


class Mark(Part):
    """Where a value starts or ends within a longer text: at the `nth` such mark, -1 being the last."""

    text: str | None = None
    element: str | None = None
    kind: Kind | None = None
    pattern: Pattern | None = None
    signs: str = ""
    """Those that may stand between it and the value, as a full stop or a bracket does. A comma always may."""
    nth: Ordinal = 1
    required: bool = False
    """Without the mark there is no value. Otherwise the value runs to the edge of the text."""
    otherwise: "Mark | None" = None
    """A looser mark, for a text that lacks this one."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(map(bool, (self.text, self.element, self.kind, self.pattern))) != 1:
            raise ValueError("a mark is either a text, an element, a kind or a pattern")
        return self


class Cut(Part):
    """How to get the value out of the piece of page that holds it. The steps apply in the order below."""

    attribute: str | None = None
    drop: list[str] = []
    """Child elements whose text is a badge or a note beside the value."""
    after: Mark | None = None
    before: Mark | None = None
    kind: Kind | None = None
    pattern: Pattern | None = None
    nth: Ordinal = 1
    """Which match of the kind or the pattern."""
    runs: bool = False
    """A range is one match, and so is a list of like codes. It is off if the example was only a part of one."""
    split: list[Annotated[str, Field(min_length=1)]] = []
    """What parts the values of a list that stand in one text."""
    address: bool = False
    """The value is an address, which is resolved against the page's."""

    @property
    def needs_elements(self) -> bool:
        return bool(self.drop or (self.after and self.after.element) or (self.before and self.before.element))
