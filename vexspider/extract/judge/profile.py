"""Describing a column as a reader would: the same description is stored by `learn` and compared on every page."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean, median

from vexspider.extract.align.cues import EDGE, edges_of, label_before, look_of
from vexspider.extract.cut.spans import RANGED, text_of
from vexspider.extract.table import Cell
from vexspider.page.labels import LABEL_TAGS
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import (
    CHARACTERS,
    KINDS,
    characters_of,
    kind_of,
    masked,
    name_words,
    shape_of,
    url_shape,
    words_of,
)
from vexspider.wrapper.part import Shares
from vexspider.wrapper.profile import Profile

SAMPLE = 60  # cells that a profile is drawn from
PLACE_SAMPLE = 16  # of those, cells whose surroundings are looked at
WORDS = 30  # of a column
MARGIN = 20  # characters beside a value that are looked at
MANY = 4  # like elements, from which one is an item of some list
CLOSE = 4  # tokens
KEPT = 8  # values of one trait
HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
# Class words of layout frameworks, which say nothing about a value.
PLAIN_WORDS = name_words(
    "col row text item list inner outer wrap wrapper container content block inline flex grid cell box left right "
    "center top bottom size color base small medium large normal font section spacing align main card field body "
    "link none table span div info value data odd even first last"
)


def spread(items: Sequence[object], most: int) -> range:
    """Indices of at most `most` items, evenly over all."""
    return range(0, len(items), math.ceil(len(items) / most) or 1)


def shares(groups: Sequence[Iterable[str]], least: float = 0.0, kept: int = KEPT) -> Shares:
    """The commonest values, each with the share of the groups that have it."""
    counts = Counter(value for group in groups for value in group)
    common = sorted(counts.items(), key=lambda entry: (-entry[1], -len(entry[0]), entry[0]))[:kept]
    return {value: round(count / len(groups), 2) for value, count in common if count >= max(least, 0.01) * len(groups)}


def describe_values(values: Sequence[str], *, urls: bool) -> dict[str, object]:
    """The traits that need no page."""
    distinct = round((len(set(values)) - 1) / (len(values) - 1), 2) if len(values) > 1 else 1.0
    if urls:
        return {"distinct": distinct, "url_shapes": shares([[url_shape(value)] for value in values], kept=4)}
    lengths = [math.log(len(value)) for value in values]
    mean = fmean(lengths)
    mix = map(fmean, zip(*map(characters_of, values), strict=True))
    return {
        "distinct": distinct,
        "kinds": shares([[kind_of(value)] for value in values]),
        "shapes": shares([[shape_of(value)] for value in values]),
        "words": shares([words_of(value) for value in values], kept=WORDS),
        "length": (round(math.exp(mean), 1), round(math.exp(fmean((n - mean) ** 2 for n in lengths) ** 0.5), 2)),
        "characters": {name: round(share, 2) for name, share in zip(CHARACTERS, mix, strict=True) if share >= 0.005},
    }


def describe_places(page: Page, found: Sequence[tuple[Region, Cell]]) -> dict[str, object]:
    """The traits of where the values stand: their labels, class words, size and style, and the links around them."""
    layer = page.layer
    found = [found[index] for index in spread(found, PLACE_SAMPLE)]
    pieces = [cell.piece for _, cell in found]
    traits: dict[str, object] = {
        "labels": shares([_labels(page, *entry) for entry in found], 0.5 if len(found) != 2 else 1.0, 4),
        "class_words": shares([_class_words(page, region, cell.piece) for region, cell in found], 0.5),
        "styles": shares(
            [_styles(page, region, cell) + _placing(page, region, cell) for region, cell in found], 0.1, 12
        ),
        "looks": shares([[look_of(page, piece)] for piece in pieces], kept=3),
        "size": round(median(_size(page, region, cell.piece) for region, cell in found), 2),
    }
    if pieces[0].unit not in ("link", "image"):
        traits["margins"] = shares([[_margins(page, cell)] for _, cell in found], kept=4)
        links = [layer.links[piece.start] if piece.start < piece.end else -1 for piece in pieces]
        traits["url_shapes"] = shares([[url_shape(layer.hrefs[link])] if link >= 0 else [] for link in links], 0.1, 4)
    return traits


def describe(page: Page, found: Sequence[tuple[Region, Sequence[Cell]]], records: int) -> Profile:
    """The profile of a column, from the cells of each record that has any."""
    cells = [(region, cell) for region, own in found for cell in own]
    values = [cells[index][1].value for index in spread(cells, SAMPLE)]
    traits = describe_values(values, urls=cells[0][1].piece.unit in ("link", "image"))
    traits |= describe_places(page, [(region, own[0]) for region, own in found])
    return Profile.model_construct(fill=round(len(found) / records, 2), **traits)  # type: ignore[arg-type]


def _margins(page: Page, cell: Cell) -> str:
    """The shapes of what was cut off right before and after the value."""
    before, found, after = text_of(page, cell.piece, elements=False).string.partition(cell.value)
    return f"{shape_of(before[-MARGIN:])[-2:]}_{shape_of(after[:MARGIN])[:3]}" if found else "_"


def _labels(page: Page, region: Region, cell: Cell) -> set[str]:
    """Short texts that may name the value: its column's heading, and the words right before and after it."""
    layer, piece = page.layer, cell.piece
    labels = [layer.header(piece.element)]
    if piece.unit == "link":
        labels.append(layer.text_of(piece.start, piece.end))
    elif piece.unit != "image":
        before, _, after = text_of(page, piece, elements=False).string.partition(cell.value)
        outside = label_before(page, region, piece)
        near = outside.endswith(":") or (piece.start < len(layer.flags) and not layer.starts_line(piece.start))
        after_it = layer.shown_in(piece.end, min(region.end, piece.end + 3))[:1]
        # The next link is another value, or a list's next item.
        following = [t for t in after_it if not layer.starts_line(t) and layer.links[t] in (-1, layer.links[t - 1])]
        lead = " ".join(before.split()[-3:]) or (outside if near and outside != EDGE else "")
        tail = after or "".join(layer.texts[token] for token in following)
        labels += [lead, "" if ":" in tail[:30] else " ".join(tail.split()[:1])]
    worded = (" ".join(word for word in masked(label).replace(":", " ").split() if word != "9") for label in labels)
    return {label.strip(" ,.|·•-–()") for label in worded if any(map(str.isalpha, label)) and len(label) <= 40}


def _class_words(page: Page, region: Region, piece: Piece) -> frozenset[str]:
    """Words in the names of the piece's element, and of those around it that hold little else."""
    layer = page.layer
    token = page.main_token(piece)
    inner = layer.owners[token] if token is not None and piece.unit == "element" else piece.element
    most = max(3 * (piece.end - piece.start), 4)
    words: frozenset[str] = frozenset()
    for element in layer.ancestors(inner):
        if element == region.root or (
            element < piece.element and layer.token_end[element] - layer.token_start[element] > most
        ):
            break
        words |= name_words(page.steps[element].partition(".")[2])
        words |= {"date"} if layer.tags[element] == "time" else set()
    return words - PLAIN_WORDS


def _placing(page: Page, region: Region, cell: Cell) -> list[str]:
    """Where it is on the page, and whether it is a date or a price that closely follows another."""
    layer, piece, kind = page.layer, cell.piece, kind_of(cell.value)
    traits = ["margin"] * page.is_in_a_margin(piece.element if region == page.whole else region.root)
    if region == page.whole and page.forms[page.tag_paths[piece.element], page.steps[piece.element]] >= MANY:
        traits.append("repeated")
    if region == page.whole and (over := [own.tokens for own in page.sections if piece.start in own.tokens]):
        traits += ["sectioned"] + ["headed"] * (not layer.shown_in(over[-1].start, piece.start))
    if pattern := next((KINDS[own] for own in RANGED if own == kind), None):
        earlier = (layer.texts[token] for token in layer.shown_in(max(region.start, piece.start - CLOSE), piece.start))
        texts = [*earlier, layer.text_of(piece.start, piece.end).partition(cell.value)[0]]
        traits += ["second"] * any(pattern.search(text[-MARGIN:]) for text in texts)
    return traits


def _styles(page: Page, region: Region, cell: Cell) -> list[str]:
    layer, piece = page.layer, cell.piece
    token = page.main_token(piece)
    if piece.unit == "image":
        images = page.pieces(region, "image")[:40]
        largest = layer.token_boxes[[image.start for image in images], 2:].prod(axis=1).max(initial=0)
        return ["largest"] * bool(layer.token_boxes[piece.start, 2:].prod() >= largest) + ["link"] * (
            layer.links[piece.start] >= 0
        )
    if token is None:
        return ["unseen"] if piece.unit != "link" else []
    look = layer.look(token)
    sizes, shown = page.sizes_in(region), layer.shown_in(piece.start, piece.end)
    traits = {
        "bold": look.bold,
        "italic": look.italic,
        "struck": look.struck,
        "link": layer.links[token] >= 0,
        "heading": not HEADINGS.isdisjoint(layer.tags[element] for element in layer.ancestors(layer.owners[token])[:4]),
        "largest": look.size >= sizes[-1] > sizes[0],
        "first": layer.shown_before[piece.start] == layer.shown_before[region.start],
        "lines": any(map(layer.starts_line, shown[1:20])) and len(layer.text_of(piece.start, piece.end)) > 15,
        "bare": piece.unit in ("line", "text"),
        "mixed": len({(layer.look(t).size, layer.look(t).colour) for t in shown[:20] if len(layer.texts[t]) > 3}) > 1,
        "alone": edges_of(page, piece) == "whole",
        "captioned": _is_captioned(page, region, piece),
        "caption": layer.tags[layer.owners[token]] in LABEL_TAGS or layer.texts[shown[-1]].endswith(":"),
        _colour_name(look.colour): True,
    }
    return [trait for trait, holds in traits.items() if holds]


def _is_captioned(page: Page, region: Region, piece: Piece) -> bool:
    """A column's heading or a label with a colon names it outright, as a mere "by" or "sq ft" does not."""
    inside = page.layer.text_of(piece.start, piece.end)[:30]
    return bool(page.layer.header(piece.element)) or ": " in inside or label_before(page, region, piece).endswith(":")


@lru_cache(maxsize=256)
def _colour_name(colour: str) -> str:
    if not (match := re.match(r"rgba?\((\d+), (\d+), (\d+)", colour)):
        return "dark"
    red, green, blue = channels = list(map(int, match.groups()))
    if max(channels) - min(channels) <= 60:
        return "dark" if max(channels) < 90 else "grey"
    return "red" if red == max(channels) else "green" if green > blue + 20 else "blue"


def _size(page: Page, region: Region, piece: Piece) -> float:
    if piece.unit == "image":
        return max(float(page.layer.token_boxes[piece.start, 2:].max()), 1.0) / 16
    token = page.main_token(piece)
    if token is None:
        return 1.0
    sizes = page.sizes_in(region)
    return max(page.layer.look(token).size, 1.0) / max(sizes[(len(sizes) - 1) // 2], 1.0)
