"""What a page says of itself and does not show: its JSON-LD, its meta tags and its title."""

import html
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from rapidfuzz import fuzz, process

from vexspider.layer import Layer
from vexspider.layer.text import fold
from vexspider.page.values import kind_of

DEEPEST = 3  # keys in a path
ITEMS = "itemListElement"
SAME_ITEM = 80  # the likeness, of 100, from which two wordings are one item of a list
CONTAINED = 0.6  # the agreement of a text that holds the value and more, as a page's title holds a product's name
_MOMENT = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_TITLE_JOINT = re.compile(r" [-–—|·:]{1,2} ")
_TAG = re.compile(r"<[^<>]*>")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_AMOUNT = re.compile(r"\D{0,4}(\d[\d.,' ]*?)(?:[.,](\d\d?))?\D{0,4}")


def data_of(layer: Layer) -> dict[str, list[str]]:
    """The texts under each path, such as `Recipe.author.name`, `meta.og:title` or `title`.

    A path starts at an object's type. So a value in nested objects has several, and is found however deep they lie.
    """
    data: dict[str, list[str]] = defaultdict(list)
    for script in layer.json_ld:
        with suppress(ValueError, RecursionError):
            collect(json.loads(script, strict=False, parse_float=str, parse_int=str), [], data)
    for name, content in [*((f"meta.{name}", content) for name, content in layer.metas), ("title", layer.title)]:
        collect(content, [(name,)], data)
    return dict(data)


def collect(value: object, paths: list[tuple[str, ...]], data: dict[str, list[str]]) -> None:
    if isinstance(value, dict):
        types = value.get("@type")
        names = (types if isinstance(types, list) else [types])[:1]
        own = [(name.rpartition("/")[2],) for name in names if isinstance(name, str)]
        # The items of a list's section stand where the section does, and its name is none of them.
        above = own if ITEMS in value else [*paths, *own]
        for key, member in value.items():
            if key == "@graph" or not key.startswith("@"):
                inner = [(*path, key) for path in above if len(path) < DEEPEST]
                collect(member, inner + paths * (key == ITEMS), data)
    elif isinstance(value, list):
        for member in value:
            collect(member, paths, data)
    elif isinstance(value, str) and (text := html.unescape(_TAG.sub(" ", html.unescape(value))).strip()):
        for path in paths:
            data[".".join(path)].append(text)


def agreement(values: Sequence[str], stated: Sequence[str], *, many: bool) -> float:
    """From 0 to 1, how far what was read is what the data states. For a list, it is the F1 of their items."""
    is_its_day = not many and _is_on_the_day(values[0], stated[0])
    read, stated = [plain(value) for value in values], [plain(text) for text in stated]
    if many:
        same = process.cdist(read, stated, scorer=fuzz.ratio, score_cutoff=SAME_ITEM) > 0
        return 2 * float(min(same.any(axis=0).sum(), same.any(axis=1).sum())) / (len(read) + len(stated))
    if read[0] == stated[0] or (values[0].endswith(("...", "…")) and read[0] and stated[0].startswith(read[0])):
        return 1.0
    is_within = len(read[0]) > 3 and not read[0].isdigit() and read[0] in stated[0]
    return CONTAINED if is_within or is_its_day else 0.0


def _is_on_the_day(value: str, stated: str) -> bool:
    """Data gives a moment as ISO 8601, and a page shows its day in any spelling. A month's name is not compared."""
    if not (moment := _MOMENT.match(stated)) or kind_of(value) != "date":
        return False
    (year, month, day), shown = map(int, moment.groups()), Counter(map(int, re.findall(r"\d+", value)))
    return shown >= Counter([year, day] if re.search(r"[^\W\d]{3}", value) else [year, month, day])


def title_parts(title: str) -> list[str]:
    """The longest first. That is mostly the page's own, and the others name the site."""
    return sorted(_TITLE_JOINT.split(title), key=len, reverse=True)


def unmatched(values: Sequence[str], stated: Sequence[str]) -> tuple[int, int]:
    """How many of a column's values the data does not state, and how many that it states are not in the column."""
    read, said = Counter(map(plain, values)), Counter(map(plain, stated))
    return (read - said).total(), (said - read).total()


def plain(text: str) -> str:
    """Data gives `1299.5` for the `$1,299.50` that is shown, and its own punctuation."""
    if amount := _AMOUNT.fullmatch(text):
        return _NOT_ALPHANUMERIC.sub("", amount[1]) + (amount[2] or "").ljust(2, "0")
    return _NOT_ALPHANUMERIC.sub("", fold(text))
