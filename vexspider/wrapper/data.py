"""How records are read from a feed, or from the data that a page embeds, as a wrapper stores it."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

from typing import Annotated, Literal

from pydantic import Field

from vexspider.page.documents.tree import spelled
from vexspider.wrapper.part import Count, Name, Part, PositiveCount, Share
from vexspider.wrapper.profile import Profile

Path = Annotated[list[str], Field(max_length=200)]
NUMBER_FORMATS = ("", ".2f", ",.2f", ",.0f")


class DataField(Part):
    """The steps apply in the order below, with the profile's cut after `address`."""

    path: Path = []
    """From the record."""
    address: tuple[Literal["href", "src"], Count] | None = None
    """The value is HTML, and this attribute of the nth element that has it is taken, from 0."""
    number: Literal["", ".2f", ",.2f", ",.0f"] = ""
    """How a number is written where the page shows it."""
    around: tuple[str, str] = ("", "")
    """Texts that are put before and after it, such as the rest of an address."""
    inner: "DataRules | None" = None
    """For nested records or a mapping. Its `path` starts at this record."""
    profile: Profile = Profile()


class DataRules(Part):
    path: Path = []
    """To the records."""
    records: PositiveCount = 1
    """How many there were when it was taught."""
    fields: Annotated[dict[Name, DataField], Field(min_length=1)]
    join: list[Name] = []
    """Fields by which its records are paired with the shown ones. With none, they are paired in their order."""
    unpaired: Share = 0.0
    """The share of the shown records that it may have nothing for."""
    keys: list[str] = []
    """Digests of all paths within a record. A field whose key is gone can only have moved to a new one."""
    known: list[dict[Name, str | list[str]]] = []
    """A few of the records."""

    @property
    def places(self) -> dict[str, str]:
        """Each field's whole path, for people."""
        return {name: spelled([*self.path, *(rule.inner or rule).path]) for name, rule in self.fields.items()}
