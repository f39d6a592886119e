"""How a source is crawled beyond one page. docs/navigate.md describes these parts for people."""

# ruff: noqa: RUF012 (pydantic copies defaults, and ruff cannot see that an imported Part is a model)

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from vexspider.wrapper.checks import check_pattern, check_selector, check_wrapper_name
from vexspider.wrapper.part import Count, Part

Wording = Annotated[str, Field(min_length=1)]
Pattern = Annotated[str, AfterValidator(check_pattern)]


class Control(Part):
    """What leads to the next page or batch, as a reader knows it."""

    text: str = ""
    """What it says. A number stands for a numbered pager, and nothing for a picture with no name."""
    action: Literal["link", "click"] = "link"
    side: Literal["before", "after"] = "after"
    """Of the records."""
    gap: Count = 0
    """Letters of other text between it and the records."""
    look: str = ""


class NextPage(Part):
    """How a feed goes on."""

    by: Literal["link", "header", "cursor", "offset", "page"]
    path: list[str] = []
    """To the link or the cursor."""
    parameter: str = ""
    """Of the address or the body, which takes the cursor or the number."""

    @model_validator(mode="after")
    def _has_its_parts(self) -> Self:
        if (self.by in ("link", "cursor") and not self.path) or (
            self.by not in ("link", "header") and not self.parameter
        ):
            raise ValueError("a link or a cursor needs a `path`; a cursor, an offset or a page needs a `parameter`")
        return self


class Form(Part):
    """A search form."""

    url: Wording
    """The page that has it."""
    field: Wording
    """The name of the input that takes the query."""


class Sitemap(Part):
    url: Wording
    """A sitemap, an index of sitemaps, a robots.txt that names some, or the site's root."""
    match: Pattern | None = None
    """What the address of a page to read has in it."""


class Links(Part):
    """Links that are no records and lead to more, such as categories, years or letters."""

    text: str = ""
    """What the example says."""
    pattern: Pattern
    """All of a link's path and query."""
    host: str | None = None
    """Where they lead, if not to their page's own host."""
    within: Annotated[str, AfterValidator(check_selector)] | None = None
    """A CSS selector for them, if other links of the page have such addresses too."""
    records: bool = False
    """Their page has records too."""


class Navigation(Part):
    next: Control | None = None
    next_page: NextPage | None = None
    scroll: bool = False
    """More records come as the list is scrolled."""
    details: dict[Wording, Annotated[str, AfterValidator(check_wrapper_name)]] = {}
    """Link fields, each with the wrapper that reads the page behind it."""
    form: Form | None = None
    keys: list[Wording] = []
    """Records that agree in these fields are one. `_url` stands for the address of their page."""
    sitemap: Sitemap | None = None
    """It takes the place of the start URL."""
    follow: Annotated[list[Links], Field(max_length=10)] = []
    """The first are on the start page, the next on the pages that those lead to, and so on."""
    newest_first: bool = False
    """A page that holds nothing new is followed by no page that does."""
    newest_only: bool = False
    """The list drops old records, which still exist."""

    @property
    def is_paged(self) -> bool:
        return self.scroll or self.next is not None or self.next_page is not None

    @property
    def needs_scripts(self) -> bool:
        return self.scroll or (self.next is not None and self.next.action == "click")
