"""What stands among the records, has values like theirs, and is none: a pager, a row of headings, another section."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import dropwhile

from vexspider.extract.align.aligner import Aligned
from vexspider.extract.align.shared import is_one_wide_cell
from vexspider.extract.cut.spans import RANGED
from vexspider.extract.judge.profile import spread
from vexspider.page.headings import rank_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import JOIN
from vexspider.page.values import kind_of, url_shape
from vexspider.wrapper.model import Template

FEW = 3  # records that show what a record is like, and values that show a line to be one
SAMPLE = 20  # records that a doubtful one is compared with
AGREED = 0.7  # the share of those that makes a trait usual


def without_mere_lines(page: Page, records: list[Aligned], template: Template) -> list[Aligned]:
    """Where records have several lines, taught or not, one line is a record only if it stands and is built as they are.

    A wrapper of few fields has nothing else by which to tell a pager, a heading or an advertisement from them.
    """
    is_long = [_has_several_lines(page, entry.region) for entry in records]
    long = [entry for entry, holds in zip(records, is_long, strict=True) if holds]
    are_most = max(len(records) / 2, FEW) <= len(long) < len(records)
    if template.pivot or not are_most or all(page.path(0, entry.region.root) != template.record for entry in long):
        return records
    if min(entry.form for entry in long) > min(entry.form for entry in records):
        return records
    parents, steps = page.layer.parents, {page.common_step(entry.region.root) for entry in long}
    homes, worst = {parents[entry.region.root] for entry in long}, max(entry.form for entry in long)

    def belongs(entry: Aligned) -> bool:
        root, step = entry.region.root, page.common_step(entry.region.root)
        is_placed = step in steps and ("." in step or parents[root] in homes)
        is_built = page.is_full_row(root) or (entry.form <= worst and not is_one_wide_cell(page, entry.region))
        return (is_placed and is_built) or len({cells[0].value for cells in entry.row.values()}) >= FEW

    return [entry for entry, holds in zip(records, is_long, strict=True) if holds or belongs(entry)]


def _has_several_lines(page: Page, region: Region) -> bool:
    """A table's row that is one cell, or a few bold ones, is one line across it: a note, or a group's heading."""
    is_short_row = page.layer.tags[region.root] == "tr" and not region.is_run and not page.is_full_row(region.root)
    is_across = is_short_row and (is_one_wide_cell(page, region) or _is_bold(page, region))
    return len(page.lines_between(region.start, region.end)) > 1 and not is_across


def without_head_and_foot(page: Page, records: list[Aligned]) -> list[Aligned]:
    """A row of column headings, or of totals, may be built like the records.

    It stands at an end or repeats one that does, and is all bold, even where their values are not. It has no link, and
    lacks their links or their figures.
    """
    layer = page.layer

    def text_of(entry: Aligned) -> str:
        return layer.text_of(entry.region.start, entry.region.end)

    def is_odd(end: Aligned) -> bool:
        if not _is_bold(page, end.region) or _link_forms(page, end):
            return False
        others = [entry for entry in records[:SAMPLE] if text_of(entry) != text_of(end)]
        plain = sum(any(not _is_bold(page, e.row[n][0].piece) for n in end.costs if n in e.row) for e in others)
        fuller = sum(
            bool(_link_forms(page, e)) or _has_figures(text_of(e)) > _has_figures(text_of(end)) for e in others
        )
        return 2 * min(plain, fuller) > len(others)

    odd = {text_of(end) for end in (records[0], records[-1]) if is_odd(end)} if len(records) > FEW else set()
    return [entry for entry in records if text_of(entry) not in odd] if odd else records


def without_preface_and_close(page: Page, records: list[Aligned]) -> list[Aligned]:
    """Where nothing names the records, a paragraph before or after them may have their markup.

    Its links have other forms than theirs, it lacks a value or figures that they have, and it has no date or price.
    """
    if len(records) <= FEW or all("." in page.steps[e.region.root] and not e.region.is_run for e in records):
        return records
    sample = [records[index] for index in spread(records, SAMPLE)]

    def usual(traits: Callable[[Page, Aligned], set[str]]) -> set[str]:
        counts = Counter(trait for entry in sample for trait in traits(page, entry))
        return {trait for trait, count in counts.items() if count >= max(AGREED * len(sample), FEW)}

    def is_odd(entry: Aligned) -> bool:
        own, is_typed = _link_forms(page, entry), any(kind_of(entry.row[n][0].value) in RANGED for n in entry.costs)
        return bool(own) and own.isdisjoint(links) and not is_typed and not _contents(page, entry) >= usual(_contents)

    if not (links := usual(_link_forms)):
        return records
    return list(dropwhile(is_odd, reversed(list(dropwhile(is_odd, records)))))[::-1]


def _is_bold(page: Page, part: Piece | Region) -> bool:
    return all(page.layer.look(token).bold for token in page.layer.shown_in(part.start, part.end))


def _link_forms(page: Page, entry: Aligned) -> set[str]:
    links = set(page.layer.links[entry.region.start : entry.region.end]) - {-1}
    return {url_shape(page.layer.hrefs[link]) for link in links}


def _contents(page: Page, entry: Aligned) -> set[str]:
    """Each of its fields, each that has figures, and whether any of its text has."""
    texts = {name: own[0].value for name, own in entry.row.items() if own[0].piece.unit not in ("link", "image")}
    texts[""] = page.layer.text_of(entry.region.start, entry.region.end)
    return {*texts, *(f"{name}:9" for name, text in texts.items() if _has_figures(text))}


def _has_figures(text: str) -> bool:
    return any(map(str.isdigit, text))


def without_other_sections(page: Page, records: Sequence[Aligned], template: Template) -> list[Aligned]:
    """A sibling that has another name, lacks a field and is parted from the records by a heading is none of them."""

    def is_another(place: int, entry: Aligned) -> bool:
        if len(entry.row) == len(template.slots) or entry.region.is_run:
            return False
        names, usual = _names(page, entry, template)
        if not usual or not names.isdisjoint(usual) or (_are_stripes(names) and _are_stripes(usual)):
            return False
        beside = [*records[max(place - 1, 0) : place], *records[place + 1 : place + 2]]
        gaps = (sorted((entry.region, other.region), key=lambda region: region.start) for other in beside)
        is_parted = all(any(rank_of(page, line) for line in page.lines_between(a.end, b.start)) for a, b in gaps)
        return is_parted and any(page.path(0, other.region.root) == template.record for other in records)

    return [entry for place, entry in enumerate(records) if not is_another(place, entry)]


def without_other_parts(page: Page, records: list[Aligned], template: Template) -> list[Aligned]:
    """Where each of many blocks has just one of the records' name, that names a part. Its siblings are other parts."""
    step, parents = template.record.rpartition(JOIN)[2], page.layer.parents
    homes = Counter(parents[entry.region.root] for entry in records if page.steps[entry.region.root] == step)
    if template.pivot or len(homes) < FEW or homes.total() > len(homes):
        return records

    def is_another(entry: Aligned) -> bool:
        names, usual = _names(page, entry, template)
        is_beside_one = parents[entry.region.root] in homes
        return is_beside_one and bool(names and usual) and names.isdisjoint(usual) and not _are_stripes(usual)

    return [entry for entry in records if not is_another(entry)]


def is_a_neighbour(page: Page, entry: Aligned, template: Template) -> bool:
    """Where a record is nothing but its values' element, only its name tells it from the elements beside it."""
    if any(entry.row[name][0].piece.element != entry.region.root for name in entry.costs):
        return False
    names, usual = _names(page, entry, template)
    return bool(names and usual) and names.isdisjoint(usual) and not _are_stripes(usual)


def _names(page: Page, entry: Aligned, template: Template) -> tuple[set[str], set[str]]:
    """Its classes, and those of the template's records, unless each has its own."""
    own, usual = page.steps[entry.region.root], template.record.rpartition(JOIN)[2]
    return set(own.split(".")[1:]), set(usual.split(".")[1:] * (page.common_step(entry.region.root) == own))


def _are_stripes(names: set[str]) -> bool:
    """Names as short as `odd` and `even` tell like rows apart."""
    return any(len(name) <= len("even") for name in names)
