"""Assigning columns to fields, jointly. A field may get none."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from vexspider.extract.cut import LINE, WHOLE, Span, Text, parted, span_of, text_of
from vexspider.extract.evidence import FEW, Signals, is_furniture, place_signals, value_signals, weigh
from vexspider.extract.mine import Column
from vexspider.extract.page import Page
from vexspider.extract.profile import describe_places, describe_values
from vexspider.extract.relations import Placed, agreement
from vexspider.extract.table import Cell, Region, Row
from vexspider.extract.values import KINDS, kind_of, words_of
from vexspider.extract.weights import EVIDENCE, FIELD_FLOOR
from vexspider.wrapper.model import Cut, FieldSpec, Layout, Mark, Profile

SHORTLIST = 12  # columns for each field whose surroundings are looked at
OPTIONS = 5  # of those, columns that enter the joint search
BEAM = 20
HOPELESS = -6.0  # evidence from the values alone that no surroundings make up for
DELIMITERS = (" - ", " – ", " — ", " · ", " • ", " | ", ": ", " (", " by ", " on ", " at ", " / ")
JOINTS = (",", ";", "|", "·", "•", " / ", " and ", " & ")
JOINED = 0.15  # the share of a column's texts that must have a joint for it to be tried as a list
LONGEST_CUT = 300  # characters; a longer text is not searched for a value
_LABEL = re.compile(r"(?:[^\W\d]+ )?(?:[Bb]y|[Vv]on|[Pp]ar) |(?:[^\W\d]+ ){0,2}[^\W\d]+: ")


@dataclass
class Option:
    """A column with one way to cut it."""

    page: Page
    regions: Sequence[Region]
    column: Column
    cut: Cut
    spans: dict[int, Span]
    values: dict[int, str]

    @cached_property
    def _value_traits(self) -> dict[str, object]:
        urls = next(iter(self.column.values())).unit in ("link", "image")
        fill = len(self.values) / len(self.regions)
        values = [part for value in self.values.values() for part in parted(value, self.cut) or [value]]
        return {"fill": fill, **describe_values(values, urls=urls)}

    @cached_property
    def lumps_a_list(self) -> bool:
        """Its texts are left whole, and some are made of several like elements."""
        page = self.page
        pieces = [self.column[number] for number in self.values] if not self.cut.split else []
        steps = ([step for step, _, _ in text_of(page, piece).elements if step != LINE] for piece in pieces)
        return sum(len(set(own)) < len(own) for own in steps) >= JOINED * len(self.values)

    def as_list(self, known: Sequence[str]) -> list["Option"]:
        """A redesign may join a list into one text. Its joints are those that no known value of the list had."""
        texts = self.values.values()
        joints = [j for j in JOINTS if any(j in text for text in texts) and not any(j in value for value in known)]
        if not known or self.cut.split or sum(any(j in text for j in joints) for text in texts) < JOINED * len(texts):
            return []
        return [replace(self, cut=self.cut.model_copy(update={"split": joints}))]

    @cached_property
    def by_values(self) -> Profile:
        return _profile(self._value_traits)

    @cached_property
    def profile(self) -> Profile:
        cells = [(self.regions[n], Cell(value, self.column[n])) for n, value in self.values.items()]
        return _profile(self._value_traits | describe_places(self.page, cells))

    @cached_property
    def placed(self) -> Placed:
        return {number: self.column[number].box(self.page.layer) for number in self.values}

    @cached_property
    def _extents(self) -> dict[int, tuple[object, int, int]]:
        layer = self.page.layer
        extents: dict[int, tuple[object, int, int]] = {}
        for number, (start, end) in self.spans.items():
            piece = self.column[number]
            shown = layer.shown_in(piece.start, piece.end)
            if piece.unit in ("link", "image") or self.cut.attribute or not shown:
                extents[number] = (self.values[number], 0, 1)
            else:
                extents[number] = (None, layer.text_start[shown[0]] + start, layer.text_start[shown[0]] + end)
        return extents

    def collides(self, other: "Option") -> bool:
        """In many of the records that either has a value in, the two take the same text."""
        pairs = [(own, other._extents[n]) for n, own in self._extents.items() if n in other._extents]
        same = sum(a[0] == b[0] and a[1] < b[2] and b[1] < a[2] for a, b in pairs)
        return same > 0.3 * min(len(self.values), len(other.values))


def _profile(traits: dict[str, object]) -> Profile:
    return _BLANK.model_copy(update=traits)


_BLANK = Profile()


@dataclass
class Assignment:
    score: float
    chosen: dict[str, Option]

    def rows(self, count: int) -> list[Row]:
        return [
            {name: [Cell(o.values[n], o.column[n])] for name, o in self.chosen.items() if n in o.values}
            for n in range(count)
        ]


def shortlists(
    page: Page, regions: Sequence[Region], columns: Sequence[Column], layout: Layout, specs: Mapping[str, FieldSpec]
) -> dict[str, list[tuple[Signals, Option]]]:
    """For each field, the likeliest options with the signals for each, best first."""
    lists: dict[str, list[tuple[float, Signals, Option]]] = {name: [] for name in layout.profiles}
    listed = {name: [] if specs[name].is_url else _listed(layout, name) for name in layout.profiles}
    for column in columns:
        cutter = _Cutter(page, regions, column)
        unit = next(iter(column.values())).unit
        for name, known in layout.profiles.items():
            spec = specs[name]
            if unit != spec.type if spec.is_url else unit in ("link", "image"):
                continue
            options = list(cutter.options(known, spec))
            for option in options + [joined for whole in options for joined in whole.as_list(listed[name])]:
                signals = value_signals(known, option.by_values, min(layout.records, len(option.values)) >= FEW)
                signals["cut"] = _cut_doubt(option.cut, known.cut) + 2 * _is_uncut(option, known, bool(listed[name]))
                signals["furniture"] = is_furniture(layout, name, option.values.values())
                if (evidence := weigh(signals)) > HOPELESS:
                    lists[name].append((evidence, signals, option))
    ranked = {}
    for name, entries in lists.items():
        best = sorted(entries, key=lambda entry: -entry[0])[: SHORTLIST if len(regions) > 1 else None]
        full = [(signals | place_signals(name, layout.profiles[name], o.profile), o) for _, signals, o in best]
        ranked[name] = sorted(full, key=lambda entry: -weigh(entry[0]))
    return ranked


def _listed(layout: Layout, name: str) -> list[str]:
    return [value for record in layout.known if isinstance(own := record.get(name), list) for value in own]


def _cut_doubt(cut: Cut, known: Cut) -> float:
    """A cut needs more evidence than none, and one that takes the end of a text more than one that takes its start."""
    is_tail = cut.after and cut.after.required and not _LABEL.fullmatch(cut.after.text or "")
    return 0.0 if cut == WHOLE else 0.5 if cut == known else 1.6 if is_tail else 1.0


def _is_uncut(option: Option, known: Profile, is_list: bool) -> bool:
    """Its values hold more than the field did: all have one label in front, or some are several values of a list."""
    leads = {match and match[0] for match in map(_LABEL.match, option.values.values())}
    lead = leads.pop() if len(leads) == 1 else None
    # One text with a colon may be a title.
    if lead and (len(option.values) >= FEW or ":" not in lead):
        return all(known.words.get(word, 0.0) < 0.25 for word in words_of(lead))
    return is_list and option.lumps_a_list


def assign(ranked: Mapping[str, Sequence[tuple[Signals, Option]]], layout: Layout) -> Assignment:
    """The options that do not collide and have the most evidence, their visual relations included."""
    weight = 2 * EVIDENCE["relations"] / max(len(ranked) - 1, 1)
    pairs: dict[tuple[str, int, str, int], float | None] = {}

    def together(name: str, option: Option, other_name: str, other: Option) -> float | None:
        key = (name, id(option), other_name, id(other))
        if key not in pairs:
            known, other_known = layout.profiles[name], layout.profiles[other_name]
            twins = bool(known.taught) and known.taught == other_known.taught and known.offset == other_known.offset
            apart = twins or not option.collides(other)
            pairs[key] = weight * agreement(layout, name, other_name, option.placed, other.placed) if apart else None
        return pairs[key]

    beam = [Assignment(0.0, {})]
    for name in sorted(ranked, key=lambda name: -max((weigh(signals) for signals, _ in ranked[name][:1]), default=0)):
        grown = list(beam)
        for signals, option in ranked[name][:OPTIONS]:
            if (gain := weigh(signals) - FIELD_FLOOR) < -EVIDENCE["relations"]:
                break
            for partial in beam:
                bonds = [together(name, option, *other) for other in partial.chosen.items()]
                if None not in bonds:
                    grown.append(
                        Assignment(partial.score + gain + sum(filter(None, bonds)), partial.chosen | {name: option})
                    )
        beam = sorted(grown, key=lambda partial: -partial.score)[:BEAM]
    return beam[0]


class _Cutter:
    """The ways to cut one column. Each is worked out once, whichever field asks for it."""

    def __init__(self, page: Page, regions: Sequence[Region], column: Column) -> None:
        self._page, self._regions, self._column = page, regions, column
        self._texts = {number: text_of(page, piece, elements=False) for number, piece in column.items()}
        self._short = sum(len(text.string) <= LONGEST_CUT for text in self._texts.values()) > len(column) / 2
        self._by_kind: dict[str, list[Option]] = {}

    def options(self, known: Profile, spec: FieldSpec) -> Iterator[Option]:
        options = [] if spec.pattern else list(self._plain)
        if spec.is_url:
            options = options[:1]
        elif self._short and known.kinds and not spec.pattern:
            options += self._of_kind(max(known.kinds, key=known.kinds.__getitem__))
        if known.cut != WHOLE and (self._short or spec.pattern):
            options += self._cut([known.cut])
        seen = []
        for option in options:
            if option.values not in seen:
                seen.append(option.values)
                yield option

    @cached_property
    def _plain(self) -> list[Option]:
        """Uncut; without the words that all values start or end with; and either side of a sign that all have."""
        strings = [text.string for text in self._texts.values()]
        cuts = [WHOLE]
        if next(iter(self._column.values())).unit in ("link", "image"):
            return self._cut(cuts)
        lead = tail = None
        if len(set(strings)) > 1:
            head = os.path.commonprefix(strings).rpartition(" ")[0]  # noqa: RUF071
            end = os.path.commonprefix([string[::-1] for string in strings])[::-1].partition(" ")[2]  # noqa: RUF071
            lead = Mark(text=f"{head} ", required=bool(_LABEL.fullmatch(f"{head} "))) if head else None
            tail = Mark(text=f" {end}", nth=-1) if end else None
            if all(string[0] + string[-1] in ("()", "[]") for string in strings):
                lead, tail = Mark(text=strings[0][0]), Mark(text=strings[0][-1], nth=-1)
            cuts += [Cut(after=lead, before=tail)] if lead or tail else []
        counts = Counter(sign for string in strings for sign in DELIMITERS if sign in string) if self._short else {}
        for sign, count in counts.items():
            if count >= 0.9 * len(strings):
                closing = Mark(text=")", nth=-1) if sign == " (" else tail
                cuts += [
                    Cut(after=lead, before=Mark(text=sign)),
                    Cut(after=Mark(text=sign, required=True), before=closing),
                ]
        return self._cut(cuts)

    def _of_kind(self, kind: str) -> list[Option]:
        if kind not in self._by_kind:
            mixed = kind in KINDS and any(kind_of(text.string) == "text" for text in self._texts.values())
            self._by_kind[kind] = self._cut([Cut.model_validate({"kind": kind})] if mixed else [])
        return self._by_kind[kind]

    def _cut(self, cuts: Sequence[Cut]) -> list[Option]:
        options = []
        for cut in cuts:
            texts: Mapping[int, Text] = self._texts
            if cut.attribute or cut.needs_elements:
                texts = {n: text_of(self._page, piece, cut.attribute) for n, piece in self._column.items()}
            spans = {number: span for number, text in texts.items() if (span := span_of(text, cut))}
            values = {number: texts[number].string[start:end] for number, (start, end) in spans.items()}
            if len(values) >= min(2, len(self._regions)):
                options.append(Option(self._page, self._regions, self._column, cut, spans, values))
        return options
