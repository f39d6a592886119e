"""Proposing records from repeated structure, and splitting them into columns, with no template."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from vexspider.extract.align.cues import label_before, look_of
from vexspider.extract.judge.profile import spread
from vexspider.extract.propose.regions import outermost, runs
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import Unit
from vexspider.page.values import kind_of

SAMPLE = 10  # records of a set that its columns are drawn from
DEEPEST_COLUMN = 12  # like pieces of one record that get a column each; later ones are a list's tail or prose
DEEPEST_LOOK = 2  # the same for pieces that only look alike
MOST_PIECES = 150  # of each unit, from the start of a record
UNITS: tuple[Unit, ...] = ("element", "line", "text", "link", "image")

Column = dict[int, Piece]
"""A piece by the number of its region in the sample."""


class Repeat(NamedTuple):
    """Regions that may be records."""

    regions: list[Region]

    @property
    def sample(self) -> list[Region]:
        return [self.regions[index] for index in spread(self.regions, SAMPLE)]


def repeats(page: Page, least_tokens: int) -> Iterator[Repeat]:
    """Elements with the same tags above them, all and by class; and the runs that those, or look-alikes, start."""
    layer = page.layer
    groups: dict[object, list[int]] = defaultdict(list)
    alike: dict[object, list[int]] = defaultdict(list)
    for element in range(1, len(layer.tags)):
        if layer.token_start[element] < layer.token_end[element]:
            path, parent = page.tag_paths[element], layer.parents[element]
            groups[path, page.steps[parent]].append(element)
            groups[path, page.steps[parent], page.steps[element]].append(element)
            alike[path, parent, look_of(page, page.element_piece(element))].append(element)
    seen = set()
    for elements, are_whole in [*product(groups.values(), (True, False)), *product(alike.values(), [False])]:
        if len(elements) < 2:
            continue
        regions = [Region.of(layer, element) for element in elements] if are_whole else _runs_from(page, elements)
        # One text with figures in it may be several values, where a menu's entry is not.
        if not all(any(map(str.isdigit, layer.text_of(region.start, region.end))) for region in regions[:SAMPLE]):
            regions = [region for region in regions if region.end - region.start >= least_tokens]
        extent = tuple((region.start, region.end) for region in regions)
        if len(regions) >= 2 and extent not in seen:
            seen.add(extent)
            yield Repeat(regions)


def _runs_from(page: Page, heads: Sequence[int]) -> list[Region]:
    """The runs that start at the elements, or at the outermost elements that hold one of them each."""
    layer = page.layer
    heads = outermost(page, heads)
    by_parent = defaultdict(list)
    for head in heads:
        by_parent[layer.parents[head]].append(head)
    if len(by_parent) * 2 > len(heads):
        return []
    regions = [
        r for parent, own in by_parent.items() for r in runs(page, parent, [layer.token_start[e] for e in own], 0)
    ]
    longer = sum(region.end > layer.token_end[region.first] for region in regions)
    return regions if longer >= 0.7 * len(regions) else []


def columns(page: Page, regions: Sequence[Region], units: Sequence[Unit], looks: Collection[str]) -> list[Column]:
    """Pieces with the same path or one of these looks, and the same label or else rank, in different regions."""
    layer = page.layer
    steps = _common_steps(page, regions)
    found: dict[tuple[object, ...], Column] = defaultdict(dict)
    for number, region in enumerate(regions):
        paths = {region.root: 0}
        for element in range(region.first + (not region.is_run), region.last):
            paths[element] = hash((paths[layer.parents[element]], steps[page.steps[element]]))
        for unit in units:
            ranks: Counter[object] = Counter()
            for piece in page.pieces(region, unit)[: MOST_PIECES if len(regions) > 1 else None]:
                kind = (unit, paths.get(piece.element), steps.get(page.steps[_named_within(page, piece, steps)]))
                if ranks[kind] < DEEPEST_COLUMN or len(regions) == 1:
                    found[*kind, ranks[kind]][number] = piece
                ranks[kind] += 1
                if unit == "element" and len(regions) > 1:
                    formed = (kind, _form(page, piece))
                    if ranks[formed] < DEEPEST_COLUMN:
                        found[formed, ranks[formed]][number] = piece
                    ranks[formed] += 1
                if unit == "text" and len(regions) > 1 and look_of(page, piece) in looks:
                    look = look_of(page, piece), kind_of(layer.texts[piece.start]) == "text"
                    if ranks[look] < DEEPEST_LOOK:
                        found[look, ranks[look]][number] = piece
                    ranks[look] += 1
                if unit in ("element", "text") and (label := label_before(page, region, piece)).endswith(":"):
                    found[*kind, label].setdefault(number, piece)
    distinct: dict[object, Column] = {}
    for column in found.values():
        if len(column) >= min(2, len(regions)):
            distinct.setdefault(_content(page, column), column)
    return list(distinct.values())


def _form(page: Page, piece: Piece) -> str:
    """Its leading label, or else whether it starts with a word. An absent neighbour of another form shifts no rank."""
    text = page.layer.text_of(piece.start, piece.end)[:30]
    label, colon, _ = text.partition(": ")
    return label if colon and label.count(" ") < 2 and label[:1].isalpha() else "a" if text[:1].isalpha() else "9"


def _named_within(page: Page, piece: Piece, steps: Mapping[str, str]) -> int:
    """The piece's element, or a named one that fills it: like rows are told apart by what each of them holds."""
    layer, named = page.layer, piece.element
    element = named
    while (
        len(layer.children[element]) == 1 and page.element_piece(child := layer.children[element][0])[2:] == piece[2:]
    ):
        element = child
        named = child if "." in steps.get(page.steps[child], "") else named
    return named


def _content(page: Page, column: Column) -> object:
    """What two columns share if they hold the same things, whichever element or line they take them by."""
    unit = next(iter(column.values())).unit
    if unit in ("link", "image"):
        return tuple(column.items())
    before = page.layer.shown_before
    return tuple(
        (n, before[p.start], before[p.end], before[p.start] == before[p.end] and p.start) for n, p in column.items()
    )


def _common_steps(page: Page, regions: Sequence[Region]) -> dict[str, str]:
    """Each step with only those classes that some element of most records has."""
    present = [{page.steps[element] for element in range(region.first, region.last)} for region in regions]
    counts = Counter(name for steps in present for name in {name for step in steps for name in step.split(".")[1:]})
    common = {name for name, count in counts.items() if count > 0.6 * len(regions)}
    reduced = {}
    for step in set().union(*present):
        tag, *names = step.split(".")
        # A step with no common class at all is an optional part, which its rare classes tell from its neighbours.
        reduced[step] = ".".join([tag, *([n for n in names if n in common] or [n for n in names if counts[n] > 1])])
    return reduced
