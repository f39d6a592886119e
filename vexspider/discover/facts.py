"""What a page says of its one subject: its heading, its labelled values and its structured data."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from vexspider.discover.candidates import Candidate
from vexspider.discover.model import odds
from vexspider.discover.naming import free_name
from vexspider.discover.regions import Records
from vexspider.discover.stated import stated_values
from vexspider.extract.cut.spans import SEPARATORS, WHOLE
from vexspider.extract.judge.model import Features
from vexspider.layer.text import fold
from vexspider.page.labels import Label
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.cut import Cut, Mark

MOST_FACTS = 30
LONGEST = 500  # characters of a labelled value


def facts_on(page: Page) -> dict[str, Candidate]:
    facts: dict[str, Candidate] = {}
    for names, fact in (*_heading(page), *_labelled(page), *_stated(page)):
        is_new = not any(fact.agrees(other) or (fact.cells and fact.collides(other)) for other in facts.values())
        if fact.values and is_new and len(facts) < MOST_FACTS:
            facts[free_name(names, facts)] = fact
    return facts


def lone_odds(page: Page, sets: Sequence[Records], facts: Mapping[str, Candidate]) -> float:
    """Above 0, the page's subject is its record, and its lists are a part of that. The likeliest set is the first."""
    return odds("is_lone", lone_features(page, sets[0], facts)) if sets else float(len(facts))


def lone_features(page: Page, likeliest: Records, facts: Mapping[str, Candidate]) -> Features:
    stated = [fact for fact in facts.values() if fact.path]
    title = fold(facts["title"].texts[0]) if "title" in facts else None
    _, subject = _subject(page)
    return {
        name: likeliest.features[name] for name in ("text", "count", "one_column", "regular", "links", "late", "typed")
    } | {
        "base": 1.0,
        "list": likeliest.odds / 10,
        "labelled": math.log1p(len(facts) - len(stated)),
        "stated": math.log1p(len(stated)),
        "stated_title": any(fold(values[0]) == title for values in subject.values()),
    }


def _heading(page: Page) -> Iterator[tuple[list[str], Candidate]]:
    """Of the highest headings, the longest that the page's title has too, or else the first."""
    layer, title = page.layer, fold(page.layer.title)
    if headings := [each for each in page.headings if not page.is_aside(each.line.element, 0)]:
        texts = {each: fold(layer.text_of(each.line.start, each.line.end)) for each in headings}
        best = min(headings, key=lambda each: (each.rank, -len(texts[each]) * (texts[each] in title)))
        yield ["title"], Candidate.of(page, [page.whole], {0: [best.line]})


def _labelled(page: Page) -> Iterator[tuple[list[str], Candidate]]:
    """A caption that the page has many times is a list's."""
    captions = [own[0] for own in page.labels.values() if own[0].is_caption and len(own) <= 2]
    starts = {page.layer.shown_before[label.token] - 1 for label in captions}
    for label in sorted(captions, key=lambda label: label.offset):
        piece = _value_of(page, label, starts)
        is_within = label.offset > page.layer.text_start[label.token]
        if not page.is_aside(piece.element, 0) and len(page.layer.text_of(piece.start, piece.end)) <= LONGEST:
            cut = Cut(after=Mark(pattern="[:：]")) if is_within else WHOLE
            fact = Candidate.of(page, [page.whole], {0: [piece]}, cut)
            if not any(text.endswith((":", "：")) or not any(map(str.isalnum, text)) for text in fact.texts):
                yield [label.text, "value"], fact


def _value_of(page: Page, label: Label, starts: set[int]) -> Piece:
    """The rest of the line, up to the next caption."""
    line = page.line_at(label.token)
    later = (t for t in page.layer.shown_in(label.token + 1, line.end) if page.layer.shown_before[t] in starts)
    shown = page.layer.shown_in(label.token, next(later, line.end))
    last = next((token for token in reversed(shown) if page.layer.texts[token].strip(SEPARATORS)), label.token)
    return line._replace(start=label.token, end=last + 1)


def _subject(page: Page) -> tuple[str, dict[str, list[str]]]:
    """The type of the data's object that says the most, and the texts under each of its keys."""
    stated = {path: values for path, values in stated_values(page).items() if not path.startswith(("meta.", "title"))}
    # Pages list their breadcrumbs and their reviews too, but have only one subject.
    sizes = Counter(path.partition(".")[0] for path, values in stated.items() if len(values) == 1)
    kind = max(sizes, key=sizes.__getitem__, default="")
    return kind, {path.partition(".")[2]: values for path, values in stated.items() if path.startswith(f"{kind}.")}


def _stated(page: Page) -> Iterator[tuple[list[str], Candidate]]:
    kind, subject = _subject(page)
    for path, values in subject.items():
        outer, _, inner = path.partition(".")
        is_plain = inner in ("", "name", "text", "url", "value")
        if (is_plain or len(values) == 1) and not values[0].startswith(("http://", "https://", "//")):
            texts = tuple(" ".join(value.split()) for value in values)
            fact = Candidate(page, 1, {0: texts}, many=len(texts) > 1, path=f"{kind}.{path}")
            yield [outer if is_plain else inner, path, "value"], fact
