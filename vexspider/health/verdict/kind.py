"""What a page without records seems to be: a true "no results", or a block, login or error page."""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from vexspider.extract.judge.features import FEW
from vexspider.extract.judge.surroundings import familiarity
from vexspider.extract.judge.tables import Judgement
from vexspider.extract.propose.sections import barred_tokens
from vexspider.page.model import Page
from vexspider.page.notices import LONGEST, NO_RESULTS, TROUBLE, Cause, failed_search, gone, other_news
from vexspider.page.pieces import Region
from vexspider.page.terms import JOIN
from vexspider.page.values import masked
from vexspider.wrapper.model import Layout

LOOK_ALIKE = -2.0  # the log-odds of a table from which a page with no message is not taken as empty
OWN_PAGE = 0.75  # the share of the known surroundings from which a page with no message can be taken as empty
SHORT_PAGE = 2500  # characters beyond the surroundings; on a longer page, such words are just content

_BY_STATUS: dict[int, Cause] = {401: "login", 403: "block", 407: "login", 429: "block", 451: "block"}
_NAMES: dict[Cause, str] = {"block": "a block page", "login": "a login page", "error": "an error page"}


def trouble(page: Page, layouts: Sequence[Layout]) -> tuple[Cause, str] | None:
    """The kind of page that has come in place of the source's own, with the evidence in words."""
    layer = page.layer
    said = [(cause, quote) for cause, pattern in TROUBLE.items() if (quote := _message(page, layouts, pattern))]
    if found := trouble_by_status(page, blocks=bool(said) and said[0][0] == "block"):
        return found
    if said and said[0][0] == "block":
        return "block", f"this seems to be a block page: it says {said[0][1]!r}"
    if layer.asks_password and not _is_own(page, layouts):
        return "login", "this seems to be a login page: it asks for a password"
    return (said[0][0], f"this seems to be {_NAMES[said[0][0]]}: it says {said[0][1]!r}") if said else None


def trouble_by_status(page: Page, *, blocks: bool = False) -> tuple[Cause, str] | None:
    """`blocks` is true if the page speaks of a block."""
    status = page.layer.status
    cause: Cause = "block" if blocks else _BY_STATUS.get(status, "error")
    return (cause, f"this seems to be {_NAMES[cause]}: its HTTP status is {status}") if status >= 400 else None


def disowning(page: Page, layout: Layout, records: Sequence[Region]) -> str | None:
    """The page's own word that what stands in the records' place is none: a suggestion, or a notice."""
    line = gone(page) if layout.single else failed_search(page, records[0])
    text = page.layer.text_of(line.start, line.end) if line else ""
    return text[:120] if text and masked(text) not in (*layout.notices, *layout.surroundings) else None


def emptiness(page: Page, layouts: Sequence[Layout], best: Judgement | None) -> str | None:
    """Why the page is the source's own with no results, if it is.

    One with look-alikes of records must say so, and so must one that has the sections which stood beside theirs.
    """
    look_alikes = best is not None and best.odds > LOOK_ALIKE and best.features["lacking"] <= 0.5
    layouts = [layout for layout in layouts if not layout.single]
    records = best.table.regions if best and best.trusted else None
    if layouts and (quote := _message(page, layouts, NO_RESULTS, records)):
        return f"the page says {quote!r}"
    title = masked(page.layer.title)
    for layout in () if look_alikes else (own for own in layouts if not barred_tokens(page, own)):
        same_title = fuzz.ratio(title, layout.title) >= 80 or "search" in title
        bare = len(page.layer.text) <= 1.1 * layout.surrounding_length + LONGEST / 2
        # Filters, pagers and lists of recent entries go with the records, so a page may be its own with fewer of them.
        shrunk = title == layout.title and len(page.layer.text) <= layout.surrounding_length
        own = same_title and familiarity(page, layout.surroundings) >= OWN_PAGE / (1 + shrunk)
        if own and bare and not _still_lists(page, layout) and not _has_other_news(page, layout):
            return "the page has its usual surroundings, and nothing where the records were"
    return None


def _has_other_news(page: Page, layout: Layout) -> bool:
    """Where the records were, the page has gained a sentence which does not deny them: perhaps an outage's notice."""
    layer, record = page.layer, (layout.template.record if layout.template else "") + JOIN
    place = max(e for e in range(len(layer.tags)) if not e or record.startswith(page.path(0, e) + JOIN))
    lines = page.lines_between(layer.token_start[place], layer.token_end[place])
    news = other_news([layer.text_of(line.start, line.end) for line in lines])
    return bool(news and len(layer.text) - layout.surrounding_length > len(news) / 2)


def _still_lists(page: Page, layout: Layout) -> bool:
    """Where the records were, several like elements have texts that the surroundings did not."""
    if not layout.template:
        return False
    layer, record = page.layer, layout.template.record
    container = record if layout.template.pivot else record.rpartition(JOIN)[0]
    strange = Counter(
        (layer.parents[element], page.steps[element])
        for element in range(1, len(layer.tags))
        if page.path(0, layer.parents[element]) == container
        and (shown := layer.shown_in(layer.token_start[element], layer.token_end[element]))
        and not any(masked(layer.texts[token]) in layout.surroundings for token in shown)
    )
    return max(strange.values(), default=0) >= FEW


def _is_own(page: Page, layouts: Sequence[Layout]) -> bool:
    title = masked(page.layer.title)
    return any(
        familiarity(page, each.surroundings) >= OWN_PAGE and fuzz.ratio(title, each.title) >= 60 for each in layouts
    )


def _message(
    page: Page, layouts: Sequence[Layout], pattern: re.Pattern[str], records: Sequence[Region] | None = None
) -> str | None:
    """A short line that matches, on a page that has little else, unless the training page had it too.

    If the page has records, the line must come before them and be no link: titles can say anything.
    """
    layer = page.layer
    if len(layer.text) > SHORT_PAGE + 1.5 * max(layout.surrounding_length for layout in layouts):
        return None
    usual = {text for layout in layouts for text in (layout.title, *layout.notices)}
    lines = page.lines
    if records:
        lines = [line for line in lines if line.end <= records[0].start and layer.links[line.start] < 0]
    for line in (*(layer.text_of(line.start, line.end) for line in lines), layer.title):
        if len(line) <= LONGEST and pattern.search(line.casefold()) and masked(line) not in usual:
            return line[:120]
    return None


def notices(page: Page, start: int, end: int) -> list[str]:
    """Lines outside the records, tokens `start` to `end`, that only sound like a message: "0 items in basket"."""
    texts = (page.layer.text_of(line.start, line.end) for line in page.lines if line.end <= start or line.start >= end)
    patterns = [NO_RESULTS, *TROUBLE.values()]
    found = (masked(t) for t in texts if len(t) <= LONGEST and any(p.search(t.casefold()) for p in patterns))
    return list(dict.fromkeys(found))[:20]
