"""A page's other sections. What was not the records on the training page is not, whatever its markup has become."""

from collections.abc import Sequence
from dataclasses import replace

from vexspider.extract.table import Table
from vexspider.page.labels import label_likeness
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.page.sections import Section
from vexspider.wrapper.model import Layout

KEPT = 20
LEAST_TOKENS = 4  # of a section that lists something. A shorter one may say that it has no records today


def other_sections(page: Page, table: Table) -> list[str]:
    """Where a list is one of several sections whose headings are set alike: the keys of the others."""
    first, last = table.regions[0].end - 1, table.regions[-1].end - 1
    own = [each for each in page.sections if first in each.tokens and last in each.tokens and len(table.rows) > 1]
    keys = (other.key for section in own for other in page.sections if _is_beside(other, section))
    return list(dict.fromkeys(key for key in keys if not any(label_likeness(key, each.key) for each in own)))[:KEPT]


def _is_beside(other: Section, own: Section) -> bool:
    return other.look == own.look and other.tokens.start not in own.tokens and len(other.tokens) >= LEAST_TOKENS


def barred_tokens(page: Page, layout: Layout) -> list[range]:
    """A heading that is new bars nothing: it may be that of the next day's records."""
    return [each.tokens for each in page.sections if each.key in layout.other_sections] if layout.other_sections else []


def is_barred(region: Region, barred: Sequence[range]) -> bool:
    """A box around a section starts with its heading, and a section within a record is only a part of that."""
    return any(region.end - 1 in tokens and (region.start + region.end) // 2 in tokens for tokens in barred)


def without_barred(page: Page, layout: Layout, table: Table) -> Table:
    """Where the records have always been, they are the records under any heading."""
    if table.is_at_home or not (barred := barred_tokens(page, layout)):
        return table
    kept = [number for number, region in enumerate(table.regions) if not is_barred(region, barred)]
    return replace(table, rows=[table.rows[n] for n in kept], regions=[table.regions[n] for n in kept], barred=barred)
