"""Ranking the tables that an example may stand for, by how well each explains the page."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, starmap
from statistics import fmean, pstdev

from vexspider.extract.align.cues import Cues, cues_of, look_of
from vexspider.extract.goal import Goal
from vexspider.extract.judge.model import Features, proposal_rank
from vexspider.extract.judge.profile import spread
from vexspider.extract.table import Cell, Row, Table
from vexspider.layer.text import fold
from vexspider.learn.holders import Holder
from vexspider.learn.locate import Seed, disorder
from vexspider.learn.refine import region_of
from vexspider.learn.single.priors import in_prose
from vexspider.learn.titled import follows_its_like, further_paragraphs, is_among_titles
from vexspider.page.labels import label_key
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.titles import as_known
from vexspider.page.values import kind_of, shape_likeness

SAMPLE = 24  # records that are compared with the example
FIELDS = 8  # of those, fields
SHORTEST_NAME = 5  # characters of a value that can be what the page is about


@dataclass
class Proposal:
    """One way to take an example: as a row of `table`, or with none, as the page's one record."""

    page: Page
    seed: Seed
    holders: Mapping[str, Holder]
    goal: Goal
    table: Table | None = None
    cost: float = 0.0
    """By how much its places are less likely than the example's likeliest."""

    @cached_property
    def features(self) -> Features:
        own = _of_list(self.page, self.table, self.holders) if self.table else _of_lone(self.page, self.holders)
        places = [first for first, *_ in self.seed.values()]
        return own | {
            "cost": self.cost,
            "disorder": disorder(places),
            "in_prose": max(in_prose(self.page, place) for place in places),
        }

    @cached_property
    def rank(self) -> float:
        return proposal_rank(self.features)

    def leaving_over(self) -> "Proposal":
        """As it ranks if another table has all of its values, and more that in each field are mostly like them."""
        marked = replace(self)
        marked.features = self.features | {"leaves_over": 1.0}
        return marked


def with_leftovers(page: Page, found: Sequence[Proposal]) -> list[Proposal]:
    """The proposals, marked where one runs records together or is out of step. One field alone cannot show that."""

    def form(name: str, cell: Cell) -> object:
        return name, page.tag_paths[cell.piece.element], look_of(page, cell.piece), kind_of(cell.value)

    def is_part(number: int, rival: int) -> bool:
        own, other = plain[number], plain[rival]
        if not own < other:
            return False
        forms, more = set(starmap(form, own)), other - own
        # One field alone is no further record: each paragraph after a first one would be.
        if len({name for name, _ in more}) == 1 and sizes[rival] > sizes[number]:
            return False
        alike = Counter(name for name, cell in more if form(name, cell) in forms)
        return all(2 * alike[name] > count for name, count in Counter(name for name, _ in more).items())

    plain = {
        number: {(name, cell) for name in table.cuts for cell in table.column(name)}
        for number, table in enumerate(proposal.table for proposal in found)
        if table and table.template and len(table.cuts) > 1 and not any(s.shared for s in table.template.slots.values())
    }
    sizes = [len(each.table.rows) if each.table else 1 for each in found]
    parts = {number for number in plain if any(is_part(number, rival) for rival in plain)}
    return [each.leaving_over() if number in parts else each for number, each in enumerate(found)]


def _names_of_the_page(page: Page, holders: Mapping[str, Holder]) -> list[str]:
    """The fields whose value is in the page's title, or is its one main heading."""
    names = []
    for name, holder in holders.items():
        piece, value = holder.pieces[0], holder.taught.parts[1]
        is_heading = page.heading_ranks[piece.element] == 1 and page.tag_paths.count(page.tag_paths[piece.element]) == 1
        is_name = piece.unit not in ("link", "image") and len(value) >= SHORTEST_NAME and kind_of(value) == "text"
        names += [name] * (is_name and (is_heading or fold(value) in fold(page.layer.title)))
    return names


def _is_set_apart(page: Page, holder: Holder, column: Sequence[Cell]) -> bool:
    piece = holder.pieces[0]
    return look_of(page, piece) not in {look_of(page, cell.piece) for cell in column if not cell.piece.overlaps(piece)}


def _labels(cues: Cues, holders: Mapping[str, Holder]) -> set[str]:
    """Those of a piece. One that is a value of the example, or starts one, is data and differs between records."""
    given = {label_key(holder.taught.parts[1].partition(":")[0]) for holder in holders.values()} if cues.labels else ()
    return {label for label in cues.labels if label_key(label) not in given}


def _of_lone(page: Page, holders: Mapping[str, Holder]) -> Features:
    pieces = [holder.pieces[0] for holder in holders.values()]
    cues = [cues_of(page, page.whole, piece) for piece in pieces]
    twins = [min(math.log(page.forms[page.tag_paths[p.element], page.steps[p.element]]) / 3, 1.0) for p in pieces]
    names_page = bool(_names_of_the_page(page, holders))
    return {
        "lone": 1.0,
        "lone_few_fields": 1 / len(pieces),
        "lone_names_page": names_page,
        "lone_among_titles": not names_page and is_among_titles(page, min(pieces, key=lambda piece: piece.start)),
        "lone_captioned": fmean(bool(_labels(each, holders)) for each in cues),
        "lone_in_column": fmean(bool(each.header) for each in cues),
        "lone_spread": math.log1p((max(p.start for p in pieces) - min(p.start for p in pieces)) / len(pieces)) / 4,
        "lone_has_twins": fmean(twins),
        "lone_all_have_twins": min(twins) * (1 - 1 / len(pieces)),
    }


def _of_list(page: Page, table: Table, holders: Mapping[str, Holder]) -> Features:
    assert table.template
    layer, rows, regions = page.layer, table.rows, table.regions
    shared = [name for name, slot in table.template.slots.items() if slot.shared]
    own = [name for name in holders if name not in shared]
    filled = [sum(name in row for name in own) / len(own) for row in rows]
    sizes = [math.log(region.end - region.start or 1) for region in regions]
    texts = [tuple(row[name][0].value for name in own if name in row) for row in rows]
    covered = sum(len(layer.text_of(region.start, region.end)) for region in regions) / max(len(layer.text), 1)
    subjects = _names_of_the_page(page, holders)
    groups = [len({cell.piece for cell in table.column(name)}) for name in shared]
    full, home = sum(share**2 for share in filled), region_of(table, holders)
    return _unlikeness(page, table, holders) | {
        "records": math.log(max(full, 1)) / 3,
        "records_of_many_fields": math.log(max(full, 1)) / 3 * (1 - 1 / len(own)),
        "many_fields": 1 - 1 / len(own),
        "few_records": 1 / max(full, 1),
        "least_filled": min(sum(name in row for row in rows) for name in holders) / len(rows),
        "fit": fmean(table.fit.values() or [0.0]),
        "distinct": len(set(texts)) / len(texts),
        "uneven": min(pstdev(sizes), 1.0),
        "small": 0.0 if shared else fmean(region.end - region.start <= 1 for region in regions),
        "share_of_page": min(covered, 1.0) ** 0.5,
        "runs": regions[0].is_run,
        "lead": bool(table.template.lead),
        "shared": len(shared),
        "shared_by_all": 1 in groups,
        "further_paragraphs": further_paragraphs(page, table, holders, shared),
        "later_item": any(follows_its_like(page, home, holders, name) for name in own),
        "barely_shared": (max(groups, default=0) / len(rows)) ** 4,
        "holds_several": fmean(_holds_several(page, regions[n], rows[n], own) for n in spread(rows, SAMPLE)) ** 2,
        "subject_set_apart": any(_is_set_apart(page, holders[name], table.column(name)) for name in subjects),
        "parts": _are_parts(page, regions, max(groups, default=0)),
    }


def _holds_several(page: Page, region: Region, row: Row, names: Sequence[str]) -> float:
    """The share of its values that have their like in the record, untaken, as if it held further records."""
    taken = {cell.piece for cells in row.values() for cell in cells}

    def has_its_like(own: Piece) -> bool:
        path, look = page.tag_paths[own.element], look_of(page, own)
        like = (p for p in page.pieces(region, own.unit) if page.tag_paths[p.element] == path and p not in taken)
        return any(page.steps[p.element] == page.steps[own.element] and look_of(page, p) == look for p in like)

    return fmean([has_its_like(row[name][0].piece) for name in names[:FIELDS] if name in row] or [0.0])


def _are_parts(page: Page, regions: Sequence[Region], groups: int) -> float:
    """How far they come in many small groups, as the parts of larger records do. Shared values account for some."""
    layer = page.layer
    homes = {page.common_ancestor(*pair) for pair in pairwise(r.first for r in regions if r.first < len(layer.tags))}
    return min(2 * max(len(homes) - 1 - groups, 0) / len(regions), 1.0)


def _unlikeness(page: Page, table: Table, holders: Mapping[str, Holder]) -> Features:
    """How unlike the example's the other records' values are, by trait: in the worst field, and on average."""
    assert table.template
    pairs = list(zip(table.regions, table.rows, strict=True))
    taught = table.rows[table.regions.index(home := region_of(table, holders))]
    others = [pairs[index] for index in spread(pairs, SAMPLE) if pairs[index][0] != home]
    likeness: dict[str, list[float]] = {}
    for name in list(holders)[:FIELDS]:
        is_shared = table.template.slots[name].shared
        cues = cues_of(page, page.whole if is_shared else home, taught[name][0].piece)
        column = [(page.whole if is_shared else region, row[name][0]) for region, row in others if name in row]
        labels = _labels(cues, holders)
        compared = [
            dict(_compared(cues, labels, taught[name][0], cues_of(page, region, cell.piece), cell))
            | {"other_path": as_known(page, region.root, cell.piece.element, [cues.path]) != cues.path}
            for region, cell in column
        ]
        for trait in compared[0] if compared else ():
            likeness.setdefault(trait, []).append(fmean(each[trait] for each in compared))
    means = {f"mean_{trait}": fmean(own) for trait, own in likeness.items()}
    return means | {trait: max(own) for trait, own in likeness.items()}


def _compared(known: Cues, labels: set[str], taught: Cell, seen: Cues, cell: Cell) -> Iterator[tuple[str, float]]:
    yield "other_place", known.place != seen.place
    yield "other_look", known.look != seen.look
    yield "other_label", not labels <= seen.labels
    if taught.piece.unit not in ("link", "image"):
        yield "other_shape", 1 - shape_likeness(taught.value, cell.value)
        yield "other_digits", any(map(str.isdigit, taught.value)) != any(map(str.isdigit, cell.value))
        yield "other_length", min(abs(math.log(len(taught.value) / len(cell.value))) / 2, 1.0)
