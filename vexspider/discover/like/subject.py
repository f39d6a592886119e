"""What a page of one record says of a candidate: by its place, by the page's data, and by the siblings' programs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser

from vexspider.discover.candidates import Candidate
from vexspider.discover.cuts import is_identifier
from vexspider.discover.like.meaning import Meaning
from vexspider.discover.names import key_words, words_in
from vexspider.discover.stated import stated_values
from vexspider.extract.judge.model import Features
from vexspider.extract.propose.programs import run
from vexspider.layer.text import fold
from vexspider.page.data import agreement, plain
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.values import KINDS

_WORDS = re.compile(r"[^\W_]+"), re.compile(r"[^\W_]+(?:-[^\W_]+)+")


class Subject:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._stated = stated_values(page)
        self._votes: dict[Meaning, dict[tuple[str, object], float]] = defaultdict(lambda: defaultdict(float))

    def answers(self, meaning: Meaning) -> Iterator[Candidate]:
        """Sites that are built with the same software have the same markup. This also counts the programs' votes."""
        page, votes = self.page, self._votes[meaning]
        votes.clear()
        for lesson in meaning.lessons:
            weights: dict[tuple[str, object], float] = defaultdict(float)
            for program in lesson.programs if lesson.spec.many == meaning.spec.many else ():
                if not program.look and (answer := run(page, program)):
                    is_named = program.anchor in ("label", "follows", "heading")
                    kind = (
                        "text"
                        if is_named
                        else "class"
                        if "." in f"{program.take}{program.within}{program.path}"
                        else "tag"
                    )
                    weights[kind, tuple(map(fold, answer.values))] += program.weight
                    yield Candidate.read(page, answer, many=meaning.spec.many)
            for key, weight in weights.items():
                votes[key] += math.sqrt(weight) / len(meaning.lessons)

    def features(self, meaning: Meaning, candidate: Candidate, meanings: Sequence[Meaning]) -> Features:
        key, votes = tuple(map(fold, candidate.texts)), self._votes[meaning]
        features = {f"votes_by_{kind}": math.sqrt(votes[kind, key]) for kind in ("text", "class", "tag")}
        features |= self._data_features(meaning, candidate, meanings)
        if candidate.many:
            features["other_count"] = min(abs(math.log(len(key) / meaning.count)) / 2, 1.0)
            features["more_items"] = math.log(min(len(key), 20)) / 3
        elif meaning.is_identifier:
            features |= self._identifier_features(candidate.texts[0])
        if piece := candidate.first:
            features |= self._place_features(candidate, piece)
            features["stands_out"] = min(max(math.log(candidate.profile.size), -1), 1) * math.log(meaning.profile.size)
        return features

    def _data_features(self, meaning: Meaning, candidate: Candidate, meanings: Sequence[Meaning]) -> Features:
        texts, named = candidate.texts, self._named(meaning)
        paths = {*meaning.paths, *named, *(path for text in texts[:3] for path in self._paths.get(plain(text), ()))}
        levels = {p: agreement(texts, self._stated[p], many=candidate.many) ** 4 for p in paths if p in self._stated}
        known = [(share, levels[path]) for path, share in meaning.paths.items() if path in levels]

        def by_name(own: Meaning) -> float:
            return max((own.naming(key_words(path)) * level for path, level in levels.items()), default=0.0)

        is_hidden = not candidate.cells and not self._is_shown(texts[0])
        return {
            "stated_there": math.sqrt(max((share * level for share, level in known), default=0.0)),
            "stated_as_named": max((levels[path] for path in named), default=0.0),
            "stated_by_name": by_name(meaning),
            "stated_for_another": max(map(by_name, meanings)) - by_name(meaning),
            "stated": max(levels.values(), default=0.0) * bool(candidate.cells),
            "only_stated": is_hidden,
            "shown_elsewhere": not candidate.cells and not is_hidden,
        }

    def _identifier_features(self, text: str) -> Features:
        """What identifies a page's subject is in its address too, and in its links, forms and pictures."""
        if not is_identifier(text):
            return {"no_identifier": 1.0}
        text = text.casefold()
        return {
            "echoed": math.log1p(min(self._in_markup[text], 20)) / 3,
            "in_own_address": any(text in address.casefold() for address in self._own_addresses),
        }

    def _named(self, meaning: Meaning) -> list[str]:
        """The paths whose last key is the field's own name."""
        return self._by_key.get(words_in(meaning.name), [])

    def _is_shown(self, text: str) -> bool:
        number = KINDS["number"].fullmatch(text) and plain(text)
        return number in self._numbers if number else plain(text) in self._plain_text

    def _place_features(self, candidate: Candidate, piece: Piece) -> Features:
        page, layer = self.page, self.page.layer
        lines = len(page.lines_between(*sorted((self._start, piece.start))))
        linked = piece.start < piece.end and layer.links[piece.start] >= 0
        return {
            "aside": page.is_aside(piece.element, 0),
            "from_subject": math.log1p(lines) / 6 * (not candidate.many),
            "before_subject": piece.start < self._start,
            "in_a_series": math.log(min(self._series[page.path(0, piece.element)], 8)) / 2 * (not candidate.many),
            "in_a_link": linked,
            "is_struck": page.is_struck(piece),
            "main_heading": page.heading_ranks[piece.element] == 1,
        }

    @cached_property
    def _paths(self) -> dict[str, list[str]]:
        """Where the data states each value. Of several objects of a type, the first is the page's own."""
        paths = defaultdict(list)
        for path, values in self._stated.items():
            paths[plain(values[0])].append(path)
        return paths

    @cached_property
    def _by_key(self) -> dict[frozenset[str], list[str]]:
        paths = defaultdict(list)
        for path in self._stated:
            paths[key_words(path) - {"name", "value", "text"} or key_words(path)].append(path)
        return paths

    @cached_property
    def _in_markup(self) -> Counter[str]:
        """How often each word stands in the markup, beyond what is shown."""
        markup, shown = (text.casefold() for text in (self.page.layer.markup, self.page.layer.text))
        return sum((Counter(word.findall(markup)) - Counter(word.findall(shown)) for word in _WORDS), Counter())

    @cached_property
    def _own_addresses(self) -> list[str]:
        canonical = LexborHTMLParser(self.page.layer.markup).css("link[rel=canonical]")
        stated = [text for path in ("meta.og:url", "meta.og:image") for text in self._stated.get(path, ())]
        return [
            self.page.layer.url.split("/", 3)[-1],
            *stated,
            *(link.attributes.get("href") or "" for link in canonical),
        ]

    @cached_property
    def _numbers(self) -> set[str]:
        return set(map(plain, KINDS["number"].findall(self.page.layer.text)))

    @cached_property
    def _plain_text(self) -> str:
        return plain(self.page.layer.text)

    @cached_property
    def _series(self) -> Counter[str]:
        return Counter(self.page.path(0, element) for element in range(len(self.page.layer.tags)))

    @cached_property
    def _start(self) -> int:
        """The token at which the page names its subject: the most prominent line that its title has too."""
        page, layer = self.page, self.page.layer
        titles = [fold(text) for path in ("title", "meta.og:title") for text in self._stated.get(path, ())]

        def prominence(line: Piece) -> tuple[float, float]:
            text, is_main = fold(layer.text_of(line.start, line.end)), page.heading_ranks[line.element] == 1
            share = max((len(text) / len(title) for title in titles if text in title), default=0.0)
            return (share > 0.3) + is_main + share / 2, layer.look(line.start).size

        return max(page.lines, key=prominence).start if page.lines else 0
