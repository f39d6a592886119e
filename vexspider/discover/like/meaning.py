"""What sibling wrappers know of each field, pooled: all that may hold on another site."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from rapidfuzz import fuzz

from vexspider.discover.cuts import is_identifier
from vexspider.discover.names import key_words, words_in
from vexspider.extract.judge.profile import PLAIN_WORDS
from vexspider.page.data import CONTAINED
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper
from vexspider.wrapper.part import Shares
from vexspider.wrapper.profile import Profile
from vexspider.wrapper.program import Program

POOLED = ("kinds", "shapes", "words", "characters", "labels", "class_words", "url_shapes", "styles", "margins")
SAME_WORD = 75  # the likeness, of 100, from which two words are spellings of one


class Sibling(NamedTuple):
    wrapper: Wrapper
    names: Mapping[str, str]
    """Its name for each field that counts, and the common one."""
    keys: Sequence[str]

    @classmethod
    def of(cls, wrapper: Wrapper) -> "Sibling":
        return cls(wrapper, {name: name for name in wrapper.fields}, wrapper.navigation.keys)


@dataclass(frozen=True)
class Lesson:
    """What one sibling knows of one field."""

    spec: FieldSpec
    profile: Profile
    layout: Layout | None
    name: str
    paths: tuple[str, ...]
    """Its keys in the page's data, joined by dots."""

    @property
    def programs(self) -> Sequence[Program]:
        return self.layout.programs.get(self.name, []) if self.layout else []

    @property
    def words(self) -> Shares:
        """Those by which its site names it. One that only stands near it counts by the weight of its programs."""
        near: Counter[str] = Counter()
        for program in self.programs:
            texts = [program.label, program.follows, program.heading, program.take.partition(".")[2]]
            texts.append((program.within or "").partition(".")[2])
            near.update(dict.fromkeys(words_in(" ".join(filter(None, texts))) - PLAIN_WORDS, program.weight))
        outright = words_in(" ".join([*self.profile.labels, *self.profile.class_words, self.name]))
        stated = (key_words(path) for path in self.paths if self.profile.data.get(path, 1.0) > CONTAINED)
        return {word: min(4 * weight, 1.0) for word, weight in near.items()} | dict.fromkeys(
            outright.union(*stated), 1.0
        )


@dataclass(frozen=True, eq=False)
class Meaning:
    name: str
    lessons: Sequence[Lesson]
    share: float
    """Of the siblings, that have the field."""
    words: Shares
    """How well each word tells this field from the others."""

    @cached_property
    def spec(self) -> FieldSpec:
        """The commonest type. What was given by hand for one site's markup stays behind."""
        specs = [(each.spec.type if each.spec.is_url else "text", each.spec.many) for each in self.lessons]
        [((kind, many), _)] = Counter(specs).most_common(1)
        parses = [each.spec.parse for each, own in zip(self.lessons, specs, strict=True) if own == (kind, many)]
        return FieldSpec(type=kind, quantifier="+" if many else "1", parse=Counter(parses).most_common(1)[0][0])

    @cached_property
    def profile(self) -> Profile:
        profiles = [each.profile for each in self.lessons]
        traits: dict[str, object] = {trait: _mean([getattr(each, trait) for each in profiles]) for trait in POOLED}
        traits |= {trait: fmean(getattr(each, trait) for each in profiles) for trait in ("fill", "distinct")}
        traits["size"] = math.exp(fmean(math.log(max(each.size, 0.1)) for each in profiles))
        if lengths := [(math.log(a), math.log(max(b, 1))) for a, b in (each.length for each in profiles) if a]:
            mean = fmean(length for length, _ in lengths)
            traits["length"] = math.exp(mean), math.exp(fmean((a - mean) ** 2 + b**2 for a, b in lengths) ** 0.5)
        return Profile().model_copy(update=traits)

    @cached_property
    def paths(self) -> Shares:
        return _mean([{path: each.profile.data.get(path, 1.0) ** 4 for path in each.paths} for each in self.lessons])

    @cached_property
    def count(self) -> float:
        """The usual number of a list's values."""
        known = (record.get(each.name) for each in self.lessons if each.layout for record in each.layout.known)
        return math.exp(
            fmean([math.log(len(values)) for values in known if values and isinstance(values, list)] or [0])
        )

    @cached_property
    def is_identifier(self) -> bool:
        """By most of its examples."""
        taught = [value for each in self.lessons for _, value, _ in each.profile.taught[:1]]
        return 2 * sum(map(is_identifier, taught)) > len(taught)

    def naming(self, words: frozenset[str]) -> float:
        """From 0 to 1, how well the best of the words names this field."""
        return max(map(self._naming, words), default=0.0)

    def precedes(self, other: "Meaning") -> float:
        """1 if the field is above the other, or left of it, on all sites, and -1 if it is the other way round."""
        pairs = [(a.layout, a.name, b.name) for a in self.lessons for b in other.lessons if a.layout is b.layout]

        def before(layout: Layout, first: str, second: str) -> float:
            above, below = layout.relation("top", first, second), layout.relation("top", second, first)
            return above + max(1 - above - below, 0.0) * layout.relation("left", first, second)

        return sum(before(own, a, b) - before(own, b, a) for own, a, b in pairs if own) / (len(pairs) + 1)

    def _naming(self, word: str) -> float:
        if word not in self._named:
            self._named[word] = max(
                (weight * _likeness(known, word) for known, weight in self.words.items()), default=0
            )
        return self._named[word]

    @cached_property
    def _named(self) -> dict[str, float]:
        return {}


@dataclass(frozen=True)
class Siblings:
    meanings: Mapping[str, Meaning]
    are_lone: frozenset[bool]
    """True is in it if some read pages of one record, and False if some read lists."""
    keys: Sequence[str]
    nested: Sequence[str]
    """Fields of nested records and mappings, which take an example."""

    @classmethod
    def of(cls, siblings: Sequence[Sibling]) -> "Siblings":
        lessons: dict[str, list[Lesson]] = {}
        for wrapper, names, _ in siblings:
            for lesson in (lesson for lesson in _lessons(wrapper) if lesson.name in names):
                lessons.setdefault(names[lesson.name], []).append(lesson)
        words = {name: _words(name, own) for name, own in lessons.items()}
        meanings = {
            name: Meaning(name, own, len(own) / len(siblings), _telling(name, words)) for name, own in lessons.items()
        }
        keys = Counter(tuple(each.keys) for each in siblings if each.keys)
        nested = [new for wrapper, names, _ in siblings for own, new in names.items() if wrapper.fields[own].is_nested]
        are_lone = frozenset(count == 1 for each in siblings for count in each.wrapper.taught_counts)
        return cls(meanings, are_lone, max(keys, key=keys.__getitem__, default=()), list(dict.fromkeys(nested)))


def _lessons(wrapper: Wrapper) -> Iterator[Lesson]:
    for name, spec in wrapper.fields.items():
        layout = next((each for each in reversed(wrapper.layouts) if name in each.profiles), None)
        stated = [(rules, rules.fields[name]) for rules in wrapper.data if name in rules.fields]
        if not spec.is_nested and (layout or stated):
            profile = layout.profiles[name] if layout else stated[0][1].profile
            paths = [*profile.data, *(_dotted([*rules.path, *rule.path]) for rules, rule in stated)]
            yield Lesson(spec, profile, layout, name, tuple(dict.fromkeys(paths)))


def _dotted(path: Sequence[str]) -> str:
    """A rule's path as `Page.data` spells it."""
    keys = (step for step in path if not step.startswith(("[", "*", ".")))
    return ".".join(key for key in keys if key not in ("", "json-ld", "microdata"))


def _mean(all_shares: Sequence[Shares]) -> Shares:
    keys = dict.fromkeys(key for shares in all_shares for key in shares)
    return {key: sum(shares.get(key, 0.0) for shares in all_shares) / len(all_shares) for key in keys}


def _words(name: str, lessons: Sequence[Lesson]) -> Shares:
    """A word that one site uses may be chance, and the field's own name is not."""
    shares = _mean([*(lesson.words for lesson in lessons), {}])
    return shares | dict.fromkeys(words_in(name), 1.0)


def _telling(name: str, words: Mapping[str, Shares]) -> Shares:
    """A word that other fields have too, such as the site's prefix of classes, tells less."""
    others = [own for other, own in words.items() if other != name]
    rests = (
        (word, weight - max((own.get(word, 0.0) for own in others), default=0)) for word, weight in words[name].items()
    )
    return {word: math.sqrt(rest) for word, rest in rests if rest > 0}


def _likeness(known: str, word: str) -> float:
    """`ingredient` is like `ingrediënten`, and `sku` is in `productsku`."""
    if known == word:
        return 1.0
    if min(len(known), len(word)) < 3:
        return 0.0
    is_part = word.startswith(known) or word.endswith(known)
    return 0.8 * max(fuzz.ratio(known, word, score_cutoff=SAME_WORD) / 100 * (len(known) > 4), is_part * 0.9)
