"""Finding the next control of a page, by what it says, how it looks and where it stands.

Words alone never decide, since carousels, calendars and records say "next" and "more" too.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlsplit

from vexspider.errors import ExampleError
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.navigate import words
from vexspider.navigate.pagers import Pager, current, pagers, token_after
from vexspider.wrapper.navigation import Control

# Lowering these finds more controls after a redesign, and more things that are none.
ENOUGH = 4.0  # the score from which a candidate is the control
SLACK = 80  # letters that a redesign may put between the records and the control
# What each signal adds. What a control says adds up to SAID.
SAID, NEAR, ONWARD, IN_PAGER, SAME_LOOK = 3.0, 2.0, 2.0, 1.0, 0.5
PICTURE = 40  # pixels; a smaller image is an icon, and no slide


@dataclass(frozen=True)
class Next:
    element: int
    url: str | None
    """None if it must be clicked."""
    text: str
    number: int | None = None
    """Of the page that it leads to, if it is one of a pager's numbers."""


def find_next(layer: Layer, table: Table, taught: Control | None = None, number: int | None = None) -> Next | None:
    """None on the last page. `number` is the page's own in its pager, if that is known."""
    scene = _Scene(layer, table, number)
    scored = [(scene.score(candidate, taught), candidate) for candidate in scene.candidates(taught)]
    score, best = max(scored, key=lambda pair: (pair[0], not scene.is_off(pair[1])), default=(0.0, None))
    if not best or score < ENOUGH or scene.is_off(best):
        return None
    if best.number and not taught:  # "Next" is the same on every page, and is what a person would name
        worded = (each for own, each in scored if own >= ENOUGH and not each.number and each.url == best.url)
        best = next((each for each in worded if each.text and not scene.is_off(each)), best)
    # Where the way on is by links, one to the page itself marks the end, and is no button to be clicked.
    leads_here = layer.hrefs.get(best.element) == layer.url and "#" not in layer.url
    return None if leads_here and taught and taught.action == "link" else best


def control_saying(layer: Layer, table: Table, text: str) -> Control:
    """What to store for the control that a person has named."""
    scene, wanted = _Scene(layer, table, None), Control(text=text.strip())
    number, name = words.number_in(text), words.plain_name(text)
    named = [
        candidate
        for candidate in scene.candidates(wanted)
        if (candidate.number == number if number is not None else name in scene.names(candidate.element))
    ]
    for candidate in sorted(named, key=lambda each: (-scene.score(each, wanted), scene.place(each.element)[1])):
        control = control_at(layer, table, candidate.element).model_copy(update={"text": wanted.text})
        if (found := find_next(layer, table, control)) and (found.url, found.text) == (candidate.url, candidate.text):
            return control
    likely = find_next(layer, table)
    hint = f"did you mean {likely.text!r}?" if likely else "teach it on a page that has a next one"
    raise ExampleError(f"nothing beside the records that says {text!r} leads to a next page; {hint}")


def control_at(layer: Layer, table: Table, element: int) -> Control:
    """What to store for the control that an element is, or lies in."""
    scene = _Scene(layer, table, None)
    found = scene.candidate(scene.pressable(element))
    before, gap = scene.place(found.element)
    return Control(
        text=found.text,
        action="link" if found.url else "click",
        side="before" if before else "after",
        gap=gap,
        look=scene.look(found.element),
    )


class _Scene:
    """A page around its records."""

    def __init__(self, layer: Layer, table: Table, number: int | None) -> None:
        self._layer = layer
        self._number = number
        pieces = [[cell.piece for cells in row.values() for cell in cells] for row in table.rows]
        spans = [(min(p.start for p in own), max(p.end for p in own)) for own in pieces if own]
        if table.regions and table.regions[0].root:
            last = max(end for _, end in spans)  # the last run of siblings may have taken the pager in
            spans = [(r.start, min(r.end, last) if r.is_run else r.end) for r in table.regions]
        self._start, self._end = min(start for start, _ in spans), max(end for _, end in spans)
        self._taken = {token for start, end in spans for token in range(start, end)}
        self._records = {r.root for r in table.regions if r.root and not r.is_run}
        self._free = [token for token in layer.shown if token not in self._taken]

    @cached_property
    def _pagers(self) -> list[Pager]:
        return list(pagers(self._layer, self._free))

    def candidates(self, taught: Control | None) -> Iterator[Next]:
        layer = self._layer
        for pager in self._pagers:
            if (number := current(layer, pager, self._number)) is None:
                continue
            if (token := token_after(layer, pager, number)) is not None:
                yield replace(self.candidate(self.pressable(layer.owners[token])), number=number + 1)
        elements = {element for element in range(len(layer.tags)) if self._is_pressable(element)}
        if taught and (taught.action == "click" or not taught.look):  # a script can make anything a button
            name = words.plain_name(taught.text)
            said = (token for token in self._free if len(layer.texts[token]) <= words.LONGEST_NAME)
            elements |= {self.pressable(layer.owners[t]) for t in said if words.plain_name(layer.texts[t]) == name}
        for element in sorted(elements):
            start, end = layer.token_start[element], layer.token_end[element]
            within = (start < end and start in self._taken) or not self._records.isdisjoint(layer.ancestors(element))
            if not within and words.number_in(layer.element_text(element)) is None:
                yield self.candidate(element)

    def candidate(self, element: int) -> Next:
        layer = self._layer
        url = words.address_from(layer.url, layer.hrefs.get(element))
        return Next(element, url, next(self._labels(element), ""))

    def score(self, found: Next, taught: Control | None) -> float:
        layer, element = self._layer, found.element
        names, relations = self.names(element), words.relations(layer.attributes[element])
        as_taught = bool(taught and words.plain_name(taught.text) in (names or {""})) and not found.number
        same_look = bool(taught and taught.look == self.look(element))
        if as_taught and not names and not same_look:
            as_taught = False
        # Of two that say "next" in their ways, the one that was taught is the surer.
        said = SAID if as_taught else 2.5 if found.number or "next" in relations else 0.0
        said = max([said, *map(words.onwardness, names)])
        others = names - {words.plain_name(taught.text)} if taught else names
        backward = "prev" in relations or any(map(words.leads_elsewhere, others))
        heading = words.direction(layer.url, found.url) if found.url else 0
        if not said or (backward and not (as_taught and said == SAID and heading > 0)) or not self._is_own(found):
            return 0.0
        if heading < 0 and not (as_taught and names):
            return 0.0
        if self._in_a_carousel(element, by_its_pictures=heading <= 0):
            return 0.0
        before, gap = self.place(element)
        same_side = taught is not None and before == (taught.side == "before")
        near = gap <= SLACK + (2 * taught.gap if taught and same_side else 0)
        if taught and taught.action == "link" and not found.url and said < 2.5:
            near = False  # an arrow that scripts run is weak evidence that links have been given up
        in_pager = self._in_a_pager(element) and (near or heading > 0)
        onward = heading > 0 or "next" in relations
        return said + NEAR * near + ONWARD * onward + IN_PAGER * in_pager + SAME_LOOK * same_look

    def names(self, element: int) -> set[str]:
        return {words.plain_name(label) for label in self._labels(element)}

    def look(self, element: int) -> str:
        layer = self._layer
        start, end = layer.token_start[element], layer.token_end[element]
        if start < end and layer.is_image(start):
            return urlsplit(layer.texts[start]).path.rpartition("/")[2][:80]
        style = layer.style(element)
        look = " ".join(style[name] for name in ("fontSize", "fontWeight", "color", "backgroundColor"))
        # Nothing but its markup tells an icon with no name from its mirror image.
        inner = range(element, layer.element_end[element]) if not self.names(element) else ()
        return " ".join([look, *(name for each in inner for name in layer.classes[each])])

    def place(self, element: int) -> tuple[bool, int]:
        """Whether it comes before the records, and how many letters lie between."""
        start, end = self._layer.token_start[element], self._layer.token_end[element]
        between = self._layer.shown_in(end, self._start) + self._layer.shown_in(self._end, start)
        return end <= self._start, sum(sum(map(str.isalpha, self._layer.texts[token])) for token in between)

    def is_off(self, found: Next) -> bool:
        return any(words.is_off(self._layer.attributes[e]) for e in self._layer.ancestors(found.element)[:2])

    def pressable(self, element: int) -> int:
        return next((each for each in self._layer.ancestors(element) if self._is_pressable(each)), element)

    def _is_pressable(self, element: int) -> bool:
        tag, attributes = self._layer.tags[element], self._layer.attributes[element]
        if tag == "input":
            return attributes.get("type", "").lower() in ("submit", "button", "image")
        return tag in ("a", "button") or attributes.get("role") in ("button", "link")

    def _labels(self, element: int) -> Iterator[str]:
        layer = self._layer
        start, end = layer.token_start[element], layer.token_end[element]
        labels = [layer.element_text(element)]
        labels += [layer.texts[t] for t in range(start, end) if not layer.is_image(t) and not layer.is_shown_text(t)]
        labels += [layer.attributes[element].get("value", "")] * (layer.tags[element] == "input")
        for inner in range(element, min(layer.element_end[element], element + 4)):
            labels += [layer.attributes[inner].get(name, "") for name in words.NAMING_ATTRIBUTES]
        return (label.strip() for label in labels if 0 < len(label.strip()) <= words.LONGEST_NAME)

    def _is_own(self, found: Next) -> bool:
        """It stays on the page's host."""
        hosts = (urlsplit(url).hostname or "" for url in (self._layer.url, found.url or self._layer.url))
        return len({host.removeprefix("www.") for host in hosts}) == 1 or self._layer.url.startswith("file:")

    def _around(self, element: int) -> Iterator[int]:
        """The element and those above it that hold no record."""
        layer = self._layer
        for above in layer.ancestors(element):
            if layer.token_start[above] < self._end and self._start < layer.token_end[above]:
                return
            yield above

    def _in_a_pager(self, element: int) -> bool:
        layer = self._layer
        start, end = (layer.shown_before[t] for t in (layer.token_start[element], layer.token_end[element]))
        beside = set(layer.shown[max(start - 3, 0) : end + 3])
        return any(not beside.isdisjoint(pager.values()) for pager in self._pagers)

    def _in_a_carousel(self, element: int, *, by_its_pictures: bool) -> bool:
        layer, around = self._layer, list(self._around(element))
        if any(words.names_a_carousel(layer.attributes[above]) for above in around):
            return True
        for above in around[:4] if by_its_pictures else ():
            tokens = range(layer.token_start[above], layer.token_end[above])
            if sum(layer.is_image(t) and min(layer.token_boxes[t][2:]) >= PICTURE for t in tokens) >= 2:
                return True
        return False
