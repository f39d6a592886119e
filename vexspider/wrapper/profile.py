"""What a field's values and their surroundings are like, as a wrapper stores it."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from vexspider.wrapper.cut import Cut
from vexspider.wrapper.part import LARGEST, Amount, Part, Share, Shares

LEAST_FILL = 0.001  # a field with a profile was in some record, even if its share rounds to 0

DateOrder = Literal["DMY", "MDY", "YMD"]
Offset = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]


class FieldMeaning(Part):
    """What a field is, which holds across a site's redesigns and across sites."""

    fill: Annotated[Share, AfterValidator(lambda fill: max(fill, LEAST_FILL))] = 1.0
    distinct: Share = 1.0
    kinds: Shares = {}
    shapes: Shares = {}
    words: Shares = {}
    length: tuple[Amount, Amount] = (0.0, 0.0)
    """The geometric mean of the values' lengths, and the factor by which they typically stray from it."""
    characters: Shares = {}
    labels: Shares = {}
    url_shapes: Shares = {}
    data: Shares = {}
    """Paths in the page's own data that stated the example's value, each with how closely."""
    order: DateOrder | None = None
    """The order of day and month that its dates showed."""
    taught: list[tuple[str, str, str]] = []
    """The examples' values, each with the text before and after it."""


class FieldLook(Part):
    """How one layout shows a field."""

    class_words: Shares = {}
    margins: Shares = {}
    """The shapes of the text that was cut off on either side."""
    size: Amount = 1.0
    """Font size, or an image's side, against the record's ordinary text."""
    styles: Shares = {}
    looks: Shares = {}
    """Its exact size, weight and colour, which outlast a change of markup."""
    offset: tuple[Offset, Offset] = (0, 0)
    """Typical place of its top left corner within the record, in pixels."""
    apart: list[str] = []
    """For a single record's list: the headings under which another list stood, or like items were something else."""
    rivals: list[str] = []
    """For a single record: the ends of the paths at which like values were something else."""
    section: str | None = None
    """For a single record's one value: the heading over it, or nothing if that is the record's own title."""
    cut: Cut = Cut()


class Profile(FieldLook, FieldMeaning):
    """A field as a reader sees it, over all records of the training page."""
