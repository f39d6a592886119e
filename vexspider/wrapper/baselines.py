"""What a layout holds for the engines that run one paper's method alone. docs/papers.md describes them."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

from typing import Annotated, Self

from pydantic import Field, model_validator

from vexspider.page.terms import Unit
from vexspider.wrapper.part import Count, Part, PositiveCount

INSTANCE_BOUND, LARGEST_BOUND = 3, 30


class DataType(Part):
    """A member of Vex's open set of types (section 3.1): the data elements that may stand for an attribute."""

    unit: Unit
    traits: dict[str, list[str]] = {}
    """The values that each trait may take. One that is not listed may take any."""


class VexModel(Part):
    """What Vex's parser needs besides the layout's relations and threshold (section 3.2)."""

    types: dict[str, DataType]
    anchor: str
    """The field that parsing starts from."""
    alone: bool = False
    """A record holds one element of the anchor's type, so that a second one belongs to another record."""
    reach: tuple[Count, Count]
    """The width and the height of the largest record."""
    fewest: PositiveCount = 1
    """The fewest fields that a record had."""
    regular: bool = False
    """Records follow each other at a constant step, so candidates outside Γ-clusters are dropped."""
    instance_bound: Annotated[int, Field(ge=1, le=LARGEST_BOUND)] = INSTANCE_BOUND
    order: list[str] = []
    """The parsing order of the configuration tree."""

    @model_validator(mode="after")
    def _anchor_has_a_type(self) -> Self:
        if self.anchor not in self.types:
            raise ValueError(f"the anchor {self.anchor!r} has no type")
        return self


Tree = Annotated[dict[str, PositiveCount], Field(min_length=1)]
"""A subtree as its pq-grams, each with its count."""


class Node(Part):
    """An element or a text node of an example, as DeepDesign's distance sees it (section 4, step 1)."""

    unit: Unit
    xpath: str
    text: str = ""
    style: dict[str, str] = {}
    tree: Tree
    neighbour: "Node | None" = None
    """For a text node, the text before it."""


class Boundaries(Part):
    """How a record starts and ends among the children of an element that holds all the records."""

    children: Annotated[list[Node], Field(min_length=1)]
    """The children that make up the example, from its first to its last."""
    repeats: bool = False
    """The first is a value of a list, and more like it may follow within the record."""


class LabelledRecord(Part):
    """One of DeepDesign's annotated examples."""

    tag: str
    """Of the lowest common ancestor of its labels."""
    tree: Tree
    labels: Annotated[dict[str, Node], Field(min_length=1)]
    boundaries: Boundaries | None = None
    """Set if no element wraps the record."""
