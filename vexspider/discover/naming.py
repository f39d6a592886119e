"""Names for the columns that are suggested."""

import re
from collections.abc import Iterable, Iterator, Sequence

from vexspider.discover.candidates import Candidate
from vexspider.discover.stated import stated_values
from vexspider.extract.judge.profile import PLAIN_WORDS
from vexspider.page.data import plain
from vexspider.page.labels import LONGEST

MOSTLY = 0.7  # the share of a column's values that decides
_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORDS = re.compile(r"[^\W_]+")


def field_name(text: str) -> str:
    """`Date filed:` and `dateFiled` are both `date_filed`."""
    return "_".join(_WORDS.findall(_CAPITAL.sub(" ", text[:LONGEST]).lower()))


def free_name(names: Iterable[str], taken: Iterable[str]) -> str:
    """The first of the names that is not taken, or else the first with a number."""
    names, taken = list(filter(None, map(field_name, names))), set(taken)
    numbered = (f"{names[0]}_{number}" for number in range(2, len(taken) + 3))
    return next((name for name in names[:2] if name not in taken), None) or next(n for n in numbered if n not in taken)


def named(columns: Sequence[Candidate]) -> dict[str, Candidate]:
    table: dict[str, Candidate] = {}
    for column in columns:
        table[free_name(_names(column), table)] = column
    return table


def _names(column: Candidate) -> Iterator[str]:
    """The best first."""
    if column.path or not (piece := column.first):
        yield from (column.path.rpartition(".")[2], column.path, "value")
        return
    page, profile = column.page, column.profile
    if column.kind != "text":
        yield "url" if column.kind == "link" else "image"
        yield from (f"{label}_url" for label in profile.labels if column.kind == "link")
        return
    yield page.layer.header(piece.element)
    yield from list(profile.labels)[:1] if profile.styles.get("captioned", 0.0) >= MOSTLY else ()
    yield page.layer.attributes[piece.element].get("itemprop", "")
    values = set(map(plain, column.texts))
    for path, stated in stated_values(page).items():
        if len(values.intersection(map(plain, stated))) >= max(MOSTLY * len(values), 2):
            yield path.rpartition(".")[2]
            break
    kind = max(profile.kinds, key=profile.kinds.__getitem__)
    # The last word of a class says what the element is, and those before it what it belongs to.
    classes = (field_name(name).rpartition("_")[2] for name in page.steps[piece.element].split(".")[1:])
    words = [word for word in classes if word.removesuffix("s") in profile.class_words.keys() - PLAIN_WORDS]
    yield from [kind] if kind not in ("text", "number", "placeholder") and kind in profile.class_words else words[:1]
    if kind == "text" and max(profile.styles.get(style, 0.0) for style in ("heading", "largest", "link")) >= MOSTLY:
        yield "title"
    yield from [kind] if kind not in ("text", "number", "placeholder") else ()
    yield from [label for label in profile.labels if len(label) > 2][:1]
    yield from list(profile.class_words)[:1]
    yield "number" if kind == "number" else "text"
