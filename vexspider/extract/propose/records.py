"""Which of the regions that were aligned with a template are records."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean, median

from vexspider.extract.align.aligner import Aligned
from vexspider.extract.align.costs import COST_LIMIT, RECORD_COST, STRANGER_COST
from vexspider.extract.cut.margins import LONGEST_WORDING
from vexspider.extract.cut.spans import RANGED, broad_kind
from vexspider.extract.goal import Goal
from vexspider.extract.propose.non_records import (
    FEW,
    SAMPLE,
    is_a_neighbour,
    without_head_and_foot,
    without_mere_lines,
    without_other_parts,
    without_other_sections,
    without_preface_and_close,
)
from vexspider.page.model import Page
from vexspider.page.paths import is_variant
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.model import Options, Template

CHANCE = 0.04  # that a container's records all lack a field, below which they are taken for something else
USUAL_KIND = 0.6  # the share of a column from which a kind of value is its usual one


def unread_siblings(page: Page, roots: Sequence[int], regions: Sequence[Region]) -> int:
    """How many of the records' siblings are named as they are and hold as much, yet gave no record."""
    if not regions or regions[0].is_run:
        return 0
    layer = page.layer
    steps = {page.steps[region.root] for region in regions if "." in page.steps[region.root]}
    sizes = sorted(region.end - region.start for region in regions)
    starts = [region.start for region in regions]
    spans = [(layer.token_start[root], layer.token_end[root]) for root in roots if page.steps[root] in steps]
    return sum(
        sizes[0] <= end - start <= sizes[-1] and bisect_left(starts, start) == bisect_left(starts, end)
        for start, end in spans
    )


def unread_lines(page: Page, regions: Sequence[Region]) -> int:
    """Where most records are one line of several parts: how many further lines within them are built like the first."""
    lines = [page.lines_between(region.start, region.end) for region in regions]
    if 2 * sum(len(own) == 1 for own in lines) <= len(lines):
        return 0

    def parts(line: Piece) -> list[int]:
        return [page.tag_paths[page.layer.owners[token]] for token in page.layer.shown_in(line.start, line.end)]

    several = ((parts(own[0]), own[1:]) for own in lines if len(own) > 1)
    return sum(parts(line) == first for first, rest in several if len(set(first)) > 1 for line in rest)


def without_strangers(page: Page, records: Sequence[Aligned], relatives: Collection[int]) -> list[Aligned]:
    """Leave out each other container that lists something else, as an advertisement or another section may.

    Its records lack a field too often for chance, or are all built another way, while those at home are many.
    """
    own = [record for record in records if record.region.root not in relatives]
    groups: dict[int, list[Aligned]] = defaultdict(list)
    for record in records:
        groups[page.layer.parents[record.region.root]].append(record)
    names = {name for record in own for name in record.row}
    at_home = {cells[0] for record in own for name, cells in record.row.items() if name not in record.costs}
    absent = {name: (sum(name not in r.row for r in own) + 0.5) / (len(own) + 1) for name in names}
    usual = median([record.form for record in own] or [0.0])
    steps = {page.steps[record.region.root] for record in own}
    worst = max((record.form for record in own), default=0.0)
    are_fuller = bool(own) and all(len(record.costs) > 1 for record in own)
    home = page.common_ancestor(own[0].region.root, own[-1].region.root) if own else 0

    def belongs(group: Sequence[Aligned]) -> bool:
        if len(own) > 2 * len(group) and min(record.form for record in group) > usual + STRANGER_COST:
            return False
        # One value makes no record where all of those have several, unless it is built and set as theirs are.
        if all(len(record.costs) < 2 and record.form > worst for record in group) and are_fuller:
            return False
        # One that is built like them and stands among them is one of them, whatever it is wrapped in.
        if len(group) == 1 and own and page.layer.contains(home, group[0].region.root) and group[0].form <= worst:
            return True
        shown = {name for record in group for name, cost in record.costs.items() if cost < COST_LIMIT / 2}
        # A shared value speaks for them if it is their own, and has not just run on from those at home.
        shown |= {n for r in group for n, cells in r.row.items() if n not in r.costs and cells[0] not in at_home}
        # Chance may take a field that all others have from a record that is named as they are, and from no other.
        is_named_alike = any(is_variant(page.steps[record.region.root], step) for record in group for step in steps)
        likely = {n for n, c in absent.items() if c ** len(group) > CHANCE and (is_named_alike or c * len(own) > 1)}
        return len(own) < len(group) or names <= shown | likely

    return [r for r in records if r.region.root not in relatives or belongs(groups[page.layer.parents[r.region.root]])]


def records_among(page: Page, aligned: Sequence[Aligned], template: Template, goal: Goal) -> list[Aligned]:
    """The regions that are records: enough of the usual fields, at a low enough cost, and no mere box around others."""
    if not template.record:
        return [entry for entry in aligned if entry.row]
    fills = {name: goal.fills[name] for name, slot in template.slots.items() if not slot.shared}
    # A field that all the template's own records have lost says nothing against any one of them.
    at_home = [entry for entry in aligned if page.path(0, entry.region.root) == template.record]
    left = {name for entry in at_home for name in entry.costs}
    fills = {name: fill for name, fill in fills.items() if name in left or 2 * len(left) <= len(fills)}
    needed = goal.options.optionality * sum(fills.values())
    full = [entry for entry in aligned if entry.costs and sum(fills.get(name, 0) for name in entry.row) >= needed]
    if not (full := _of_the_usual_kinds(full)):
        return []
    means = [fmean(entry.costs.values()) for entry in full]
    usual = median(sorted(means)[: len(means) // 4 + 1])
    best = full[means.index(min(means))]
    is_in_place = any(page.path(0, entry.region.root) == template.record for entry in full)
    records: list[Aligned] = []
    for entry, mean in zip(full, means, strict=True):
        share = min(sum(fills.get(name, 0) for name in entry.costs) / sum(fills.values()), 1.0)
        step = page.steps[entry.region.root]
        # A sparse record is as good as a full one if it is named and built like one.
        is_twin = (
            "." in step and not entry.region.is_run and step == page.steps[best.region.root] and entry.form <= best.form
        )
        if is_in_place and is_a_neighbour(page, entry, template):
            continue
        if mean - usual > RECORD_COST * (1.0 if is_twin else share**1.5):
            continue
        if records and entry.region.start < records[-1].region.end and _reaches(records[-1], entry.region.start):
            outer = records[-1]
            if len(outer.costs) >= len(entry.costs) and fmean(outer.costs.values()) < mean:
                continue
            records.pop()
        records.append(entry)
    if goal.options.optionality <= Options().optionality:
        records = _with_sparse_records(page, aligned, records, fills)
    records = without_head_and_foot(page, without_mere_lines(page, records, template))
    records = without_preface_and_close(page, without_other_parts(page, records, template))
    return without_other_sections(page, records, template)


def _with_sparse_records(
    page: Page, aligned: Sequence[Aligned], records: list[Aligned], fills: Mapping[str, float]
) -> list[Aligned]:
    """With the regions among them that are named and built as they are, though they have few of the fields.

    Such a one names what it has by classes, has several fields built just as theirs are, lacks only fields that records
    may lack, or has their first field and most of their parts, taught or not.
    """
    required = {name for name, fill in fills.items() if fill == 1 and all(name in entry.row for entry in records)}
    if not records or not required or len(records) == len(aligned):
        return records
    first = min(sorted(required), key=lambda name: records[0].row[name][0].piece.start)
    taken, starts = {entry.region for entry in records}, [entry.region.start for entry in records]
    places = {_place(page, entry.region) for entry in records}
    cost = median(fmean(e.costs.values()) for e in records) + STRANGER_COST
    worst = max(entry.form for entry in records)
    parts = [_parts(page, entry.region) for entry in records[:SAMPLE]]
    possible, usual = set().union(*parts), median(map(len, parts))

    def is_sparse(entry: Aligned) -> bool:
        if not 0 < len(entry.costs) < len(fills) or _place(page, entry.region) not in places:
            return False
        before = bisect_left(starts, entry.region.end) - 1
        if before >= 0 and records[before].region.end > entry.region.start:
            return False  # it is a part of one, or a box around one
        has_several = len(entry.costs) >= FEW and "." in page.steps[entry.region.root] and not entry.region.is_run
        if (has_several and entry.form <= worst) or (not entry.form and _is_named_throughout(page, entry)):
            return True
        if first not in entry.costs:
            return False
        own = _parts(page, entry.region)
        has_parts = len(known := own & possible) > max(len(own) / 2, 1) and 2 * len(known) >= usual
        lacks_only_optional = required <= entry.costs.keys() and len(required) < len(fills)
        return (lacks_only_optional or has_parts) and entry.costs[first] <= cost

    return [entry for entry in aligned if entry.region in taken or is_sparse(entry)]


def _place(page: Page, region: Region) -> tuple[str, str]:
    return page.path(0, page.layer.parents[region.root]), page.common_step(region.root)


def _is_named_throughout(page: Page, entry: Aligned) -> bool:
    """It has a class, and the element of each of its texts has one to itself."""
    region, pieces = entry.region, (entry.row[name][0].piece for name in entry.costs)
    steps = {page.steps[piece.element] for piece in pieces if piece.unit == "element" and piece.element != region.root}
    own = page.steps[region.first : region.last]
    is_named = all("." in step and own.count(step) == 1 for step in (page.steps[region.root], *steps))
    return is_named and bool(steps) and not region.is_run


def _parts(page: Page, region: Region) -> set[object]:
    """Its children that show something: a row's cells by their place, and a named block's by their steps."""
    children = page.layer.children[region.root] if not region.is_run else []
    if page.is_full_row(region.root):
        return {(place, len(children)) for place, cell in enumerate(children) if page.shown_count(cell)}
    return {page.steps[child] for child in children if page.shown_count(child) and "." in page.steps[region.root]}


def _of_the_usual_kinds(aligned: Sequence[Aligned]) -> list[Aligned]:
    """Less the rows, such as a pager's or a note's, in which most values are lacking or of another kind than usual."""
    kinds = [{name: broad_kind(entry.row[name][0].value) for name in entry.costs} for entry in aligned]
    counts = Counter(pair for own in kinds for pair in own.items())
    usual = {name: kind for (name, kind), count in counts.items() if count > USUAL_KIND * len(aligned)}
    best = min(zip(aligned, kinds, strict=True), key=lambda pair: fmean(pair[0].costs.values()), default=(None, {}))[1]

    is_typed = set(best.values()) <= set(RANGED)

    def is_odd(entry: Aligned, own: Mapping[str, str]) -> bool:
        if is_typed and all(own[name] == "text" and len(entry.row[name][0].value) > LONGEST_WORDING for name in own):
            return True
        odd = sum(kind not in (usual.get(name, kind), best.get(name), "placeholder") for name, kind in own.items())
        lacking = len(usual.keys() - own.keys())
        return odd > 0 and odd + lacking > max((len(own) + lacking) / 2, 1)

    return [entry for entry, own in zip(aligned, kinds, strict=True) if not is_odd(entry, own)]


def _reaches(record: Aligned, token: int) -> bool:
    return any(record.row[name][0].piece.end > token for name in record.costs)
