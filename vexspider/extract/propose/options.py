"""The ways to cut a mined column into values, and what speaks against each."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from vexspider.extract.cut.spans import (
    BRACKETS,
    LINE,
    WHOLE,
    Span,
    Text,
    broad_kind,
    parted,
    span_of,
    splits_word,
    text_of,
    timed_matches,
)
from vexspider.extract.judge.features import FEW, code_shapes
from vexspider.extract.judge.profile import describe_places, describe_values
from vexspider.extract.judge.relations import Placed
from vexspider.extract.propose.mine import Column
from vexspider.extract.table import Cell
from vexspider.page.labels import NEXT_LABEL, is_a_label
from vexspider.page.model import HIGHLIGHTS, Page
from vexspider.page.pieces import Region
from vexspider.page.values import KINDS, kind_of, words_of
from vexspider.wrapper.cut import Cut, Mark
from vexspider.wrapper.model import FieldSpec
from vexspider.wrapper.profile import Profile

DELIMITERS = (" - ", " – ", " — ", " · ", " • ", " | ", ": ", " (", " by ", " on ", " at ", " / ")
JOINTS = (",", ";", "|", "·", "•", " / ", " and ", " & ")
JOINED = 0.15  # the share of a column's texts that must have a joint for it to be tried as a list
LONGEST_CUT = 300  # characters; a longer text is not searched for a value
MOST = 0.9  # the share of a column's texts that must have a sign or a code for it to be cut at
CODES = r"(?=(?:[^\d ]{0,9}\d){3})(?&codes)"  # with fewer figures, it is a part of a name
LEADING_LABEL = re.compile(r"(?:[^\W\d]+ )?(?:[Bb]y|[Vv]on|[Pp]ar) |(?:[^\W\d]+ ){0,2}[^\W\d]+: ")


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
    def sample(self) -> "Sample":
        urls = next(iter(self.column.values())).unit in ("link", "image")
        values = tuple(part for value in self.values.values() for part in parted(value, self.cut) or [value])
        return Sample(values, len(self.values) / len(self.regions), urls)

    @cached_property
    def lumps_a_list(self) -> bool:
        """Its texts are left whole, and some are made of several like elements."""
        page = self.page
        pieces = [self.column[number] for number in self.values] if not self.cut.split else []
        steps = ([step for step, _, _ in text_of(page, piece).elements if step != LINE] for piece in pieces)
        return sum(len(set(own)) < len(own) for own in steps) >= JOINED * len(self.values)

    @cached_property
    def fixed_ends(self) -> list[str]:
        """The texts that all its values start or end with, and that the markup sets apart, as it does "Read more"."""
        layer, values = self.page.layer, list(self.values.values())
        shown = [layer.shown_in(*self.column[number][2:]) for number in self.values]
        if len(set(values)) < FEW or min(map(len, shown)) < 2:
            return []
        ends = []
        for side, has in ((0, str.startswith), (-1, str.endswith)):
            text, tag = layer.texts[shown[0][side]], layer.tags[layer.owners[shown[0][side]]]
            is_fixed = all(layer.texts[own[side]] == text for own in shown) and all(has(v, text) for v in values)
            ends += [text] * (is_fixed and tag not in HIGHLIGHTS)
        return ends

    def as_list(self, known: Sequence[str]) -> list["Option"]:
        """A redesign may join a list into one text. Its joints are those that no known value of the list had."""
        texts = self.values.values()
        joints = [j for j in JOINTS if any(j in text for text in texts) and not any(j in value for value in known)]
        if not known or self.cut.split or sum(any(j in text for j in joints) for text in texts) < JOINED * len(texts):
            return []
        return [replace(self, cut=self.cut.model_copy(update={"split": joints}))]

    @cached_property
    def profile(self) -> Profile:
        cells = [(self.regions[n], Cell(value, self.column[n])) for n, value in self.values.items()]
        return profile_of(self.sample).model_copy(update=describe_places(self.page, cells))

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

    def differs_from(self, other: "Option") -> bool:
        """In many of its records, the other has another value."""
        return sum(other.values.get(n, value) != value for n, value in self.values.items()) > 0.3 * len(self.values)

    def is_apart_from(self, other: "Option") -> bool:
        """In most records, words or a new line part the two."""
        page, pairs = self.page, [(own, other._extents[n]) for n, own in self._extents.items() if n in other._extents]
        gaps = [(min(a[2], b[2]), max(a[1], b[1])) for a, b in pairs if a[0] is b[0] is None]
        lines = ([page.line_at(token) for token in page.tokens_at(end - 1, start + 1)] for end, start in gaps)
        worded = (any(map(str.isalpha, page.layer.text[end:start])) for end, start in gaps)
        return 2 * sum(first != last or has for (first, last), has in zip(lines, worded, strict=True)) > len(gaps)

    def collides(self, other: "Option") -> bool:
        """In many of the records that either has a value in, the two take the same text."""
        pairs = [(own, other._extents[n]) for n, own in self._extents.items() if n in other._extents]
        same = sum(a[0] == b[0] and a[1] < b[2] and b[1] < a[2] for a, b in pairs)
        return same > 0.3 * min(len(self.values), len(other.values))


class Sample(NamedTuple):
    """A column's values alone. Nested regions offer the same ones again and again."""

    values: tuple[str, ...]
    fill: float
    urls: bool


@lru_cache(maxsize=2**11)
def profile_of(sample: Sample) -> Profile:
    return _BLANK.model_copy(update={"fill": sample.fill, **describe_values(sample.values, urls=sample.urls)})


_BLANK = Profile()


class Cutter:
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
            kind = max(known.kinds, key=known.kinds.__getitem__)
            # A person who took more than the address or the price in a text wants more.
            wants_more = any(kind in KINDS and kind_of(v) != kind and KINDS[kind].search(v) for _, v, _ in known.taught)
            options += [] if wants_more else self._of_kind(kind)
            options += self._code if code_shapes(known) else self._beside_figures if kind == "text" else []
        if known.cut != WHOLE and (self._short or spec.pattern):
            options += self._cut([known.cut])
        seen = []
        for option in options:
            if option.values not in seen:
                seen.append(option.values)
                yield option

    @cached_property
    def _plain(self) -> list[Option]:
        is_address = next(iter(self._column.values())).unit in ("link", "image")
        return self._cut([WHOLE] if is_address else plain_cuts([t.string for t in self._texts.values()], self._short))

    @cached_property
    def _code(self) -> list[Option]:
        """The first or the last code of each text, where those have other words too."""
        has_words = 2 * sum(broad_kind(text.string) == "text" for text in self._texts.values()) > len(self._texts)
        return self._cut([Cut(pattern=CODES, nth=nth) for nth in (1, -1)] if has_words else [])

    @cached_property
    def _beside_figures(self) -> list[Option]:
        """Where the texts start or end with a code or a date in figures, the words beside that."""

        def mark(pattern: str, signs: str) -> Mark | None:
            having = sum(bool(timed_matches(pattern, text.string)) for text in self._texts.values())
            return Mark(pattern=pattern, signs=signs) if having >= MOST * len(self._texts) else None

        after, before = mark(f"^{CODES}", ".-"), mark(f" {CODES}$", "-")
        return self._cut([Cut(after=after, before=before)] if after or before else [])

    def _of_kind(self, kind: str) -> list[Option]:
        if kind not in self._by_kind:
            mixed = kind in KINDS and any(kind_of(text.string) == "text" for text in self._texts.values())
            options = self._cut([Cut.model_validate({"kind": kind})] if mixed else [])
            self._by_kind[kind] = [option for option in options if not self._splits_words(option)]
        return self._by_kind[kind]

    def _splits_words(self, option: Option) -> bool:
        texts = ((self._texts[number].string, *span) for number, span in option.spans.items())
        return 2 * sum(splits_word(text[:a], text[a:b], text[b:]) for text, a, b in texts) > len(option.spans)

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


def plain_cuts(strings: Sequence[str], are_short: bool) -> list[Cut]:
    """Uncut; without the words that all values start or end with; and either side of a sign that all have."""
    cuts = [WHOLE]
    lead = tail = None
    if len(set(strings)) > 1:
        head = os.path.commonprefix(strings).rpartition(" ")[0]  # noqa: RUF071
        ending = os.path.commonprefix([string[::-1] for string in strings])[::-1].partition(" ")[2]  # noqa: RUF071
        lead = Mark(text=f"{head} ", required=bool(LEADING_LABEL.fullmatch(f"{head} "))) if head else None
        tail = Mark(text=f" {ending}", nth=-1) if ending else None
        if all(BRACKETS.get(strings[0][0]) == string[-1] and string[0] == strings[0][0] for string in strings):
            lead, tail = Mark(text=strings[0][0]), Mark(text=strings[0][-1], nth=-1)
        cuts += [Cut(after=lead, before=tail)] if lead or tail else []
        if head and not any(map(str.isalnum, head)):  # a joint after the value before it
            del cuts[0]
    counts = Counter(sign for string in strings for sign in DELIMITERS if sign in string) if are_short else {}
    for sign, count in counts.items():
        if count >= MOST * len(strings):
            closing = Mark(text=")", nth=-1) if sign == " (" else tail
            # After a labelled value, a colon is the next label's.
            end = Mark(pattern=NEXT_LABEL) if sign == ": " and lead and is_a_label(lead.text or "") else Mark(text=sign)
            cuts += [
                Cut(after=lead, before=end),
                Cut(after=Mark(text=sign, required=True), before=closing),
            ]
    return cuts


def cut_doubt(cut: Cut, known: Cut) -> float:
    """A cut needs more evidence than none, and one that takes the end of a text more than one that takes its start."""
    is_tail = cut.after and cut.after.required and not LEADING_LABEL.fullmatch(cut.after.text or "")
    return 0.0 if cut == WHOLE else 0.5 if cut == known else 1.6 if is_tail else 1.0


def is_uncut(option: Option, known: Profile, is_list: bool) -> bool:
    """Its values hold more than the field did: all have one label in front, or some are several values of a list."""
    leads = {match and match[0] for match in map(LEADING_LABEL.match, option.values.values())}
    lead = leads.pop() if len(leads) == 1 else None
    # One text with a colon may be a title.
    if lead and (len(option.values) >= FEW or ":" not in lead):
        return all(known.words.get(word, 0.0) < 0.25 for word in words_of(lead))
    worded = (words_of(text) for text in option.fixed_ends)
    if any(words and all(known.words.get(word, 0.0) < 0.25 for word in words) for words in worded):
        return True
    return is_list and option.lumps_a_list
