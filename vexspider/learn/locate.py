"""Locating an example: the sets of places, one for each of its values, that look like one record."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from vexspider.errors import ExampleError
from vexspider.layer import Layer
from vexspider.learn.example import Example, Given
from vexspider.learn.places import Finder, Occurrence, Place, in_its_line
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.selector import select
from vexspider.wrapper.model import FieldSpec

# Costs, on the scale of a place's own.
TAKEN_TWICE, OUT_OF_ORDER, OTHER_MARKUP, OWN_LINK = 3.0, 0.5, 1.0, -0.5
CLOSE = 3.0  # seeds dearer than the cheapest by this much are not tried
ANCHORS = 40  # places of the rarest value that a record is sought around
NEAR = 10  # places of each other value that are tried on either side of one
MOST_WEIGHED = 400  # places of one value whose cost is worked out
SEEDS = 5
RECORD_SIZE = 100  # tokens

Seed = dict[str, list[Place]]
"""One record on the page: the places of each field's values."""


class Location(NamedTuple):
    """One way to find a field of the example: a place for each of its values."""

    cost: float
    places: tuple[Place, ...]


class FieldPlaces:
    """Where one field of the example may be."""

    def __init__(self, page: Page, finder: Finder, name: str, given: Given, selector: str | None = None) -> None:
        self.name = name
        self._page = page
        self._values = [self._occurrences(finder, given, value, selector) for value in given.values]
        self._rarest = min(range(len(self._values)), key=lambda index: len(self._values[index]))
        self._locations: dict[Occurrence, Location] = {}

    def __len__(self) -> int:
        return len(self._values[self._rarest])

    def likeliest(self, most: int) -> list[Location]:
        weighed = sorted(self._values[self._rarest][:MOST_WEIGHED], key=lambda each: each.place().cost)
        return sorted(map(self._location, weighed[:ANCHORS]), key=lambda location: location.cost)[:most]

    def near(self, token: int) -> list[Location]:
        found = self._values[self._rarest]
        return list(map(self._location, found if len(found) <= ANCHORS else _near(found, token, 2 * NEAR)))

    def _occurrences(self, finder: Finder, given: Given, value: str, selector: str | None) -> list[Occurrence]:
        if not (found := finder.occurrences(self.name, given, value)):
            raise ExampleError(f"{self.name}: {value!r} is not on the page{finder.nearest(given, value)}")
        if selector:
            layer = self._page.layer
            inside = select(layer, selector)
            found = [each for each in found if not inside.isdisjoint(layer.ancestors(each.place().piece.element))]
            if not found:
                raise ExampleError(
                    f"{self.name}: {value!r} is on the page, but in no element that {selector!r} selects"
                )
        return found

    def _location(self, start: Occurrence) -> Location:
        """A list is followed outwards from its rarest value, each value to the best place near the last."""
        if start not in self._locations:
            places, costs = [start.place()], [start.place().cost]
            for direction, values in ((1, self._values[self._rarest + 1 :]), (-1, self._values[: self._rarest][::-1])):
                last = start.place()
                for found in values:
                    steps = (each.place() for each in _near(found, last.piece.start, NEAR))
                    scored = [
                        (self._step(last, p, direction) + TAKEN_TWICE * self._is_among(p, places), p) for p in steps
                    ]
                    # A label speaks for the first value of any record's list, and so for no later one of this.
                    cost, last = min(scored, key=lambda entry: entry[0] - min(entry[1].cost, 0.0) * (direction > 0))
                    places.append(last)
                    costs.append(cost)
            self._locations[start] = Location(fmean(costs), tuple(sorted(places, key=self._offset)))
        return self._locations[start]

    def _step(self, last: Place, place: Place, direction: int) -> float:
        gap = max(place.piece.start - last.piece.end, last.piece.start - place.piece.end, 0)
        backwards = (self._offset(place) > self._offset(last)) != (direction > 0)
        unlike = self._page.tag_paths[place.piece.element] != self._page.tag_paths[last.piece.element]
        return place.cost + math.log1p(gap / 2) + OUT_OF_ORDER * backwards + OTHER_MARKUP * unlike

    def _is_among(self, place: Place, taken: Sequence[Place]) -> bool:
        """True if it is one of them, or a part of one's text: "lemon" may follow "1 lemon"."""
        if place in taken or place.attribute or place.piece.unit in ("link", "image"):
            return place in taken
        start, (first, last) = self._offset(place)[0], taken[-1].span
        return 0 <= start - self._offset(taken[-1])[0] < last - first

    def _offset(self, place: Place) -> tuple[int, int]:
        piece = place.piece
        return (self._page.layer.text_start[piece.start] if piece.end > piece.start else 0) + place.span[
            0
        ], piece.element


def _near(found: Sequence[Occurrence], token: int, most: int) -> Sequence[Occurrence]:
    index = bisect_left(found, token, key=lambda each: each.token)
    return found[max(index - most, 0) : index + most]


class _Partial(NamedTuple):
    """The places of some of a record's fields."""

    cost: float
    own_cost: float
    """That of its places, apart from how far they spread."""
    chosen: tuple[Location, ...]
    root: int
    start: int
    end: int
    in_lines: tuple[Place, ...] = ()
    """Its places, each in its line. A title is then seen to be within the description that mentions it."""
    links: frozenset[tuple[int, bool]] = frozenset()


def places_of(page: Page, example: Example, specs: Mapping[str, FieldSpec]) -> dict[str, FieldPlaces]:
    finder, selectors = Finder(page), {name: spec.selector for name, spec in specs.items()}
    return {name: FieldPlaces(page, finder, name, given, selectors.get(name)) for name, given in example.items()}


def locate(page: Page, fields: Mapping[str, FieldPlaces]) -> list[Seed]:
    """The likeliest places of the whole record, best first. A value often occurs twice; the record seldom does."""
    return [seed for _, seed in costed_seeds(page, fields)]


def costed_seeds(page: Page, fields: Mapping[str, FieldPlaces]) -> list[tuple[float, Seed]]:
    """The same, each with how much dearer it is than the first."""
    rarest, *others = order = sorted(fields.values(), key=len)
    costs: dict[tuple[Location, ...], float] = {}
    for anchor in rarest.likeliest(ANCHORS):
        piece = anchor.places[0].piece
        beam = _extended(page, _Partial(0.0, 0.0, (), piece.element, piece.start, piece.start), [anchor])
        for field in others:
            near = field.near(piece.start)
            grown = [each for partial in beam for each in _extended(page, partial, near)]
            beam = sorted(grown, key=lambda partial: partial.cost)[:SEEDS]
        for partial in beam:
            by_name = {field.name: location for field, location in zip(order, partial.chosen, strict=True)}
            chosen = tuple(by_name[name] for name in fields)
            costs[chosen] = partial.cost + OUT_OF_ORDER * disorder([location.places[0] for location in chosen])
    cheapest = min(costs.values())
    ranked = sorted((chosen for chosen in costs if costs[chosen] <= cheapest + CLOSE), key=costs.__getitem__)
    # The best way to read each other part of the page comes before the second best way to read the first.
    firsts = {chosen[list(fields).index(rarest.name)]: chosen for chosen in reversed(ranked)}.values()
    ranked = list(dict.fromkeys([*sorted(firsts, key=costs.__getitem__)[: SEEDS - 2], *ranked]))[:SEEDS]
    return [
        (costs[chosen] - cheapest, {name: list(each.places) for name, each in zip(fields, chosen, strict=True)})
        for chosen in sorted(ranked, key=costs.__getitem__)
    ]


def _extended(page: Page, partial: _Partial, locations: Sequence[Location]) -> list[_Partial]:
    layer, links = page.layer, partial.links
    taken: dict[Piece, list[Place]] = {}
    for place in partial.in_lines:
        taken.setdefault(place.piece, []).append(place)
    extended = []
    for location in locations:
        root, start, end, own_cost = partial.root, partial.start, partial.end, partial.own_cost + location.cost
        in_lines = tuple(in_its_line(page, place) or place for place in location.places)
        for place, own in zip(location.places, in_lines, strict=True):
            root = page.common_ancestor(root, place.piece.element)
            start, end = min(start, place.piece.start), max(end, place.piece.start)
            own_cost += TAKEN_TWICE * sum(map(own.overlaps, taken.get(own.piece, ())))
        link, is_address = _link_of(layer, location.places[0])
        own_cost += OWN_LINK * (link >= 0 and (link, not is_address) in links and (link, is_address) not in links)
        extent = _extent(1 + layer.token_end[root] - layer.token_start[root]) + _extent(2 + end - start)
        own_links = {_link_of(layer, place) for place in location.places}
        record = (*partial.chosen, location), root, start, end, partial.in_lines + in_lines, links | own_links
        extended.append(_Partial(own_cost + extent / 2, own_cost, *record))
    return extended


def _link_of(layer: Layer, place: Place) -> tuple[int, bool]:
    """The link that a place is in, or -1, and whether the place is that link's address."""
    piece = place.piece
    if piece.unit == "link":
        return piece.element, True
    return layer.links[piece.start] if piece.unit != "image" and piece.start < piece.end else -1, False


def _extent(tokens: int) -> float:
    """Past the size of a record, the page is the record, and nearness means little."""
    return math.log(min(tokens, RECORD_SIZE)) + 0.3 * math.log(max(tokens / RECORD_SIZE, 1))


def disorder(places: Sequence[Place]) -> int:
    """How often a text comes before the one that the example lists ahead of it. People mostly keep to reading order."""
    starts = [place.piece.start for place in places if place.piece.unit not in ("link", "image")]
    return sum(later < earlier for earlier, later in pairwise(starts))
