"""A layer as the engine sees it: steps and paths, lines, and the pieces that a region offers."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from vexspider.layer import Layer
from vexspider.layer.arrays import array_of
from vexspider.layer.layer import BREAK, STRUCK
from vexspider.page.data import data_of
from vexspider.page.documents.embedded import SOURCES
from vexspider.page.documents.feed import tree_of
from vexspider.page.documents.tree import Node
from vexspider.page.grid import GridCell, grid_of, places_of
from vexspider.page.headings import Heading, headings_of, marked_ranks
from vexspider.page.labels import Label, is_evident, label_key, labels_of
from vexspider.page.margins import margins_among, margins_of
from vexspider.page.pieces import Piece, Region
from vexspider.page.sections import Section, sections_of
from vexspider.page.terms import JOIN, Unit
from vexspider.page.units import Units
from vexspider.page.values import KINDS

NAMING_ATTRIBUTES = ("itemprop", "data-testid", "data-test", "data-cy", "data-qa", "data-automation-id")
LANDMARKS = 4  # siblings up to which each may well be another thing: a header, a menu, the content and a footer
CODE = ("code", "tt")  # smaller than the text around it, and a part of that
HIGHLIGHTS = ("b", "em", "mark", "strong")
_SERIAL = re.compile(r"\d{3}|[-_]\d\d+$")
_ODD_CHARACTER = re.compile(r"[^\w-]")


def is_serial(name: str) -> bool:
    """True for a class or an id that numbers one record, as `post-1733` does."""
    return bool(_SERIAL.search(name))


@lru_cache(maxsize=2**13)
def step_of(tag: str, names: str) -> str:
    kept = {_ODD_CHARACTER.sub("_", name) for name in names.split() if not is_serial(name)}
    return ".".join([_ODD_CHARACTER.sub("_", tag), *sorted(kept)])


@lru_cache(maxsize=2**13)
def _parts(step: str) -> frozenset[str]:
    return frozenset(re.findall(r"\.?[^.]+", step))


@lru_cache(maxsize=2**13)
def _names(step: str) -> tuple[str, ...]:
    return tuple(f".{name}" for name in step.split(".")[1:])


class Page:
    """Caches what is worked out from one layer."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.whole = Region.of(layer, 0)
        self._paths: dict[int, dict[int, str]] = defaultdict(dict)
        self._pieces: dict[tuple[Region, Unit, str | None], list[Piece]] = {}
        self._units: dict[Unit, Units] = {}
        self._matching: dict[tuple[str, Unit, str | None], list[Piece]] = {}
        self.cues: dict[tuple[Region, Piece], Any] = {}
        self.anchored: dict[tuple[object, ...], Any] = {}
        self.pq_grams: dict[int, Any] = {}
        self.looks: dict[Piece, str] = {}
        self._sources: dict[str, Any] = {}
        self._steady: dict[tuple[int, str], set[str]] = {}
        self._are_named_apart: dict[tuple[int, str], bool] = {}
        self._sizes: dict[Region, list[float]] = {}

    @cached_property
    def steps(self) -> list[str]:
        """Each element as `tag.class.class`. Test ids and plain ids count as classes; serial numbers are left out."""
        steps = []
        for tag, attributes in zip(self.layer.tags, self.layer.attributes, strict=True):
            names = attributes.get("class", "") if tag not in ("html", "body") else ""
            if len(attributes) > bool(names):
                names = " ".join([names, *(attributes[name] for name in NAMING_ATTRIBUTES if name in attributes)])
                if tag != "body" and not any(map(str.isdigit, identity := attributes.get("id", "0"))):
                    names += f" {identity}"
            steps.append(step_of(tag, names))
        return steps

    @cached_property
    def headings(self) -> list[Heading]:
        return headings_of(self)

    @cached_property
    def sections(self) -> list[Section]:
        return sections_of(self)

    @cached_property
    def forms(self) -> Counter[tuple[int, str]]:
        """How many elements have each step, with the same tags above it."""
        return Counter(zip(self.tag_paths, self.steps, strict=True))

    def headings_over(self, piece: Piece) -> list[Heading]:
        """Those that govern it, the outermost first."""
        return [heading for heading in self.headings if heading.line.end <= piece.start < heading.end]

    @cached_property
    def heading_ranks(self) -> list[int]:
        return marked_ranks(self)

    @cached_property
    def _labels(self) -> list[Label]:
        return labels_of(self)

    @cached_property
    def evident_labels(self) -> list[Label]:
        """In document order."""
        return [label for label in self._labels if is_evident(self, label)]

    def labels_between(self, start: int, end: int) -> list[Label]:
        """The evident labels of the values that start in a range of tokens."""
        first, last = (bisect_left(self.evident_labels, token, key=lambda own: own.token) for token in (start, end))
        return self.evident_labels[first:last]

    @cached_property
    def labels(self) -> dict[str, list[Label]]:
        """The places of each label, by its key."""
        labels = defaultdict(list)
        for label in self._labels:
            labels[label_key(label.text)].append(label)
        return dict(labels)

    @cached_property
    def data(self) -> dict[str, list[str]]:
        return data_of(self.layer)

    def document(self, sources: Container[str] = SOURCES) -> Node:
        """A feed's tree, or these sources of what a page embeds. A malformed feed raises `MalformedFeedError`."""
        if self.layer.is_feed:
            return self._feed
        for name in (wanted := [name for name in SOURCES if name in sources]):
            if name not in self._sources:
                self._sources[name] = SOURCES[name](self.layer)
        return Node({name: self._sources[name] for name in wanted})

    @cached_property
    def _feed(self) -> Node:
        return Node(tree_of(self.layer.markup))

    @cached_property
    def _by_part(self) -> dict[str, set[int]]:
        """The elements that have each tag, and each class."""
        by_step, by_part = defaultdict(list), defaultdict[str, set[int]](set)
        for element, step in enumerate(self.steps):
            by_step[step].append(element)
        for step, elements in by_step.items():
            for part in _parts(step):
                by_part[part].update(elements)
        return by_part

    def names_of(self, element: int) -> tuple[str, ...]:
        """The classes of its step, each as `.name`."""
        return _names(self.steps[element])

    def steady_step(self, element: int) -> str:
        """Its step with only those classes that most of its siblings of the same tag have."""
        layer = self.layer
        parent, tag = key = layer.parents[element], layer.tags[element]
        if key not in self._steady:
            alike = [each for each in layer.children[parent] if layer.tags[each] == tag]
            counts = Counter(name for each in alike for name in self.names_of(each))
            self._steady[key] = {name for name, count in counts.items() if 2 * count > len(alike)}
        return tag + "".join(name for name in self.names_of(element) if name in self._steady[key])

    def common_step(self, element: int) -> str:
        """Its step or, where it and its many like siblings each have their own, as by an id, what those share."""
        layer = self.layer
        parent, tag = key = layer.parents[element], layer.tags[element]
        if key not in self._are_named_apart:
            steps = [self.steps[each] for each in layer.children[parent] if layer.tags[each] == tag]
            self._are_named_apart[key] = len(set(steps)) == len(steps) > LANDMARKS
        return self.steady_step(element) if self._are_named_apart[key] else self.steps[element]

    def is_a(self, element: int, step: str) -> bool:
        """True if the element has the step's tag, where that names one, and all its classes."""
        return _parts(step) <= _parts(self.steps[element])

    def matching(self, step: str) -> list[int]:
        having = [self._by_part.get(part, set()) for part in _parts(step)]
        return sorted(set.intersection(*having) if having else range(len(self.steps)))

    def uses(self, name: str) -> int:
        """At how many paths of tags a class stands. One that says what a thing is has few, and a style has many."""
        return len({self.tag_paths[element] for element in self._by_part.get(name, ())})

    def pieces_matching(self, step: str, unit: Unit, attribute: str | None = None) -> list[Piece]:
        """The page's pieces of one unit whose element matches the step."""
        if (key := (step, unit, attribute)) not in self._matching:
            elements = set(self.matching(step))
            self._matching[key] = [p for p in self.pieces(self.whole, unit, attribute) if p.element in elements]
        return self._matching[key]

    def is_struck(self, piece: Piece) -> bool:
        """True if all its visible text is struck through."""
        shown = self.layer.shown_in(piece.start, piece.end) if self.has_struck else []
        return bool(shown) and all(self.layer.flags[token] & STRUCK for token in shown)

    @cached_property
    def has_struck(self) -> bool:
        return bool(self.layer.flagged(STRUCK).any())

    def line_edges(self, piece: Piece) -> tuple[bool, bool]:
        """Whether it starts a line, and whether it ends one."""
        layer = self.layer
        first, last = layer.shown_before[piece.start], layer.shown_before[piece.end]
        if first == last:
            return False, False
        return layer.starts_line(layer.shown[first]), last == len(layer.shown) or layer.starts_line(layer.shown[last])

    def is_alone(self, piece: Piece) -> bool:
        """True if it shares no line with other text."""
        return all(self.line_edges(piece))

    def path(self, root: int, element: int) -> str:
        """The steps below `root` down to `element`. For one outside it, those below their common ancestor."""
        known, layer = self._paths[root], self.layer
        pending = []
        while element not in known and not layer.contains(element, root):
            pending.append(element)
            element = layer.parents[element]
        path = known.get(element, "")
        for element in reversed(pending):
            path = known[element] = f"{path}{JOIN}{self.steps[element]}" if path else self.steps[element]
        return path

    @cached_property
    def tag_paths(self) -> list[int]:
        """A number for each element, equal where the tags from the root are."""
        numbers: dict[tuple[int, str], int] = {}
        paths = [-1]
        for parent, tag in zip(self.layer.parents[1:], self.layer.tags[1:], strict=True):
            paths.append(numbers.setdefault((paths[parent], tag), len(numbers)))
        return paths

    @cached_property
    def grid(self) -> dict[int, GridCell]:
        return grid_of(self.layer)

    def is_full_row(self, element: int) -> bool:
        """True for a table's row that has as many cells as any."""
        cell = self.grid.get(element + 1) if self.layer.tags[element] == "tr" else None
        return cell is not None and len(self.layer.children[element]) >= self._widths[cell.table]

    @cached_property
    def _widths(self) -> dict[int, int]:
        widths: dict[int, int] = defaultdict(int)
        for cell in self.grid.values():
            widths[cell.table] = max(widths[cell.table], cell.column + 1)
        return widths

    def cell_around(self, element: int) -> GridCell | None:
        """The place of the nearest table cell that the element is, or lies in."""
        return next((self.grid[above] for above in self.layer.ancestors(element) if above in self.grid), None)

    @cached_property
    def nth_of_type(self) -> list[int]:
        """Each element's place among its rendered siblings of the same tag. Cells that span push later ones along."""
        return places_of(self.layer, self.grid)

    def sizes_in(self, region: Region) -> list[float]:
        """The font size of each of the region's texts, in rising order."""
        if region not in self._sizes:
            shown = self.layer.shown_in(region.start, region.end)
            self._sizes[region] = sorted(self.layer.look(token).size for token in shown) or [16.0]
        return self._sizes[region]

    @property
    def usual_size(self) -> float:
        sizes = self.sizes_in(self.whole)
        return sizes[len(sizes) // 2]

    def common_ancestor(self, first: int, second: int) -> int:
        while not self.layer.contains(first, second):
            first = self.layer.parents[first]
        return first

    def is_aside(self, element: int, content: int) -> bool:
        """True if the element lies in a sidebar, menu, footer or the page's header, and `content` outside that."""
        layer, above = self.layer, self.layer.ancestors(element)[::-1]
        return any(not layer.contains(above[depth], content) for depth in margins_among(layer.tags[e] for e in above))

    @cached_property
    def _margins(self) -> list[range]:
        return margins_of(self.layer)

    def is_in_a_margin(self, element: int) -> bool:
        last = bisect_right(self._margins, element, key=lambda margin: margin.start) - 1
        return last >= 0 and element in self._margins[last]

    def tokens_at(self, start: int, end: int) -> tuple[int, int]:
        """The first and the last token of a span of the layer's text."""
        return bisect_right(self.layer.text_end, start), bisect_left(self.layer.text_end, end)

    def is_inline(self, element: int) -> bool:
        return self.layer.style(element)["display"].startswith(("inline", "contents"))

    def element_piece(self, element: int, unit: Unit = "element") -> Piece:
        return Piece(unit, element, self.layer.token_start[element], self.layer.token_end[element])

    @cached_property
    def lines(self) -> list[Piece]:
        """Runs of visible text with no block boundary or `<br>` in them, each in the element that breaks it off."""
        layer = self.layer
        shown = array_of(layer.shown)
        opens = np.flatnonzero(layer.flagged(BREAK)[shown[1:]]) + 1
        edges = [0, *opens.tolist(), len(shown)] if len(shown) else []
        lines = []
        for start, end in pairwise(edges):
            first, last = layer.shown[start], layer.shown[end - 1]
            element = self.common_ancestor(layer.owners[first], layer.owners[last])
            while element and self.is_inline(element) and self.shown_count(element) == end - start:
                element = layer.parents[element]
            lines.append(Piece("line", element, first, last + 1))
        return lines

    def shown_count(self, element: int) -> int:
        layer = self.layer
        return layer.shown_before[layer.token_end[element]] - layer.shown_before[layer.token_start[element]]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [line.start for line in self.lines]

    def lines_between(self, start: int, end: int) -> list[Piece]:
        """The lines that start in a range of tokens."""
        return self.lines[bisect_left(self._line_starts, start) : bisect_left(self._line_starts, end)]

    def line_at(self, token: int) -> Piece:
        """The line of a visible text."""
        return self.lines[bisect_left(self._line_starts, token + 1) - 1]

    def pieces(self, region: Region, unit: Unit, attribute: str | None = None) -> list[Piece]:
        """The region's pieces of one unit in document order; with an attribute, the elements that have it."""
        key = (region, unit, attribute)
        if (pieces := self._pieces.get(key)) is None:
            pieces = self._pieces[key] = self._find_pieces(region, unit, attribute)
        return pieces

    def _find_pieces(self, region: Region, unit: Unit, attribute: str | None) -> list[Piece]:
        layer = self.layer
        if attribute:
            return [self.element_piece(e) for e in range(region.first, region.last) if attribute in layer.attributes[e]]
        if unit == "line":
            first = max(bisect_left(self._line_starts, region.start + 1) - 1, 0)
            lines = self.lines[first : bisect_left(self._line_starts, region.end)]
            clipped = (self._clip(line, region) for line in lines)
            return [line for line in clipped if layer.shown_in(line.start, line.end)]
        if unit not in self._units:
            self._units[unit] = Units(layer, unit)
        return self._units[unit].within(region)

    @staticmethod
    def _clip(line: Piece, region: Region) -> Piece:
        """Records that are inline elements share a line."""
        if region.start <= line.start and line.end <= region.end:
            return line
        return Piece("line", region.root, max(line.start, region.start), min(line.end, region.end))

    def superseded(self, texts: Sequence[int]) -> list[int]:
        """Those of them that are struck through, if the others give a current price."""
        layer = self.layer
        struck = [token for token in texts if layer.flags[token] & STRUCK]
        current = (layer.texts[token] for token in texts if token not in struck)
        return struck if struck and KINDS["price"].search("".join(current)) else []

    def main_token(self, piece: Piece) -> int | None:
        """The visible text that gives a piece its look: the longest of its first few that is no highlight or code.

        A struck one does not, if a current price stands beside it.
        """
        start = self.layer.shown_before[piece.start]
        tokens = self.layer.shown[start : min(start + 4, self.layer.shown_before[piece.end])]
        if len(tokens) < 2:
            return tokens[0] if tokens else None
        layer = self.layer
        if struck := self.superseded(tokens):
            tokens = [token for token in tokens if token not in struck]
        plain = [t for t in tokens if not self._is_marked(layer.owners[t]) and any(map(str.isalnum, layer.texts[t]))]
        return max(plain or tokens, key=lambda token: len(layer.texts[token]))

    def _is_marked(self, element: int) -> bool:
        tags = self.layer.tags
        return tags[element] in HIGHLIGHTS or tags[element] in CODE or tags[self.layer.parents[element]] in CODE
