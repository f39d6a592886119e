"""How much a column resembles a field's profile, feature by feature."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Indel

from vexspider.extract.judge.model import Features
from vexspider.page.headings import LONGEST
from vexspider.page.labels import label_likeness
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.values import CHARACTERS, masked, name_words
from vexspider.wrapper.model import Layout
from vexspider.wrapper.part import Shares
from vexspider.wrapper.profile import Profile

FEW = 4  # below this many values, a column says little about how they vary
CODE_FIGURES = 1 / 3  # the share of its characters from which a text is a code
PLAIN = ("text", "number")
LETTERS = ("upper", "lower", "caseless")
COLOURS = ("dark", "grey", "red", "green", "blue")


def overlap(first: Shares, second: Shares) -> float:
    return sum(min(share, second.get(value, 0.0)) for value, share in first.items())


def _likeness(known: Shares, seen: Shares) -> float:
    """How close each seen string is to the nearest known one, on average."""
    if not known or not seen:
        return 0.0
    nearest = (
        share * max(Indel.normalized_similarity(value, other) for other in known) for value, share in seen.items()
    )
    return sum(nearest) / (sum(seen.values()) or 1.0)


def _motley(known: Shares, seen: Shares) -> float:
    """The values all began with a word, or all did not, and now both sorts stand in the one column."""
    before, now = (
        sum(share for shape, share in shapes.items() if shape[:1] in "Aa") / (sum(shapes.values()) or 1.0)
        for shapes in (known, seen)
    )
    return max(min(now, 1 - now) - min(before, 1 - before) - 0.1, 0.0) / 0.4


def code_shapes(profile: Profile) -> Shares:
    """The shapes of its values that are figures with signs or letters in them, and of no known kind."""
    is_code = profile.kinds.get("text", 0.0) > 0.5 and profile.characters.get("digit", 0.0) > CODE_FIGURES
    return {shape: share for shape, share in profile.shapes.items() if is_code and "9" in shape and shape != "9"}


def _other_characters(known: Shares, seen: Shares, vouched: float) -> float:
    """Names and titles come in any case and script. So those count only as far as no stored rule vouches for them."""
    gains = {name: seen.get(name, 0.0) - known.get(name, 0.0) for name in CHARACTERS}
    letters = [gains.pop(name) for name in LETTERS]
    by_letters = vouched * abs(sum(letters)) + (1 - vouched) * sum(map(abs, letters))
    return (by_letters + sum(map(abs, gains.values()))) / 2


def value_features(known: Profile, seen: Profile, many: bool, vouched: float = 0.0) -> Features:
    """What the values alone say. `many` is whether both profiles come from enough values to show how they vary."""
    # One day's records share their date.
    features = {"constant": max(known.distinct - seen.distinct, 0.0) ** 2 * many * (1 - seen.kinds.get("date", 0.0))}
    features["varied"] = max(seen.distinct - known.distinct, 0.0) ** 2 * many
    features["sparse"] = max(known.fill - seen.fill, 0.0)
    features["dense"] = max(seen.fill - known.fill, 0.0) * many
    if not known.kinds:
        return features | {"address": 1.0}
    same_kind = min(overlap(known.kinds, seen.kinds), 1.0)
    typed = 1 - known.kinds.get("text", 0.0)
    stray = math.log(max(known.length[1], seen.length[1], 1.0)) + (0.25 if many else 0.5)
    length = abs(math.log(max(known.length[0], 1.0) / max(seen.length[0], 1.0)))
    if min(known.length[0], seen.length[0]) > LONGEST:  # how much of a text to show is the design's choice
        stray += math.log(2)
    # A column of mixed kinds has lost nothing if it now has only its commonest.
    lost = sum(max(share - seen.kinds.get(kind, 0.0), 0.0) for kind, share in known.kinds.items() if kind not in PLAIN)
    # A date is a date however it is spelt, and a few values say little about the next.
    numbers = known.kinds.get("number", 0.0)
    untyped = (1 - same_kind * (typed - 0.3 * numbers)) * (1.0 if many else 0.55)
    stock = {word: share for word, share in known.words.items() if share >= 0.25}
    rare = [{word for word in profile.words if len(word) > 3 or not word.isascii()} for profile in (known, seen)]
    # A query may give all records one value, but hardly plain words that none had before. Those are a button's.
    is_stock = (
        many and not seen.distinct and known.distinct > 0 and not (overlap(stock, seen.words) or same_kind * typed)
    )
    return features | {
        "text": 1.0,
        "one_value": is_stock * (1 - vouched),
        "placeholder": max(seen.kinds.get("placeholder", 0.0) - known.kinds.get("placeholder", 0.0) - 0.3, 0.0) / 0.7,
        "kind": same_kind * typed * (0.5 if numbers > 0.5 else 1.0),
        "other_kind": 1 - same_kind,
        "lost_kind": lost * (typed - numbers),
        "shape": max(_likeness(known.shapes, seen.shapes), same_kind * (typed - numbers)),
        "motley": _motley(known.shapes, seen.shapes) * many,
        "exact_shape": overlap(known.shapes, seen.shapes),
        # Any words have the shape of a name, and few have that of a code.
        "code": overlap(code_shapes(known), seen.shapes),
        "length": min(length / stray / 4, 1.0) * untyped,
        "characters": _other_characters(known.characters, seen.characters, vouched) * untyped,
        "long": max(1 - length / stray / 2, 0.0) * min(max(math.log(max(known.length[0], 1.0) / 12) / 2, 0.0), 1.0),
        "words": overlap(stock, seen.words) / (sum(stock.values()) + 0.3),
        "vocabulary": min(2 * len(rare[0] & rare[1]) / (min(map(len, rare)) + 3), 1.0),
    }


def place_features(name: str, known: Profile, seen: Profile) -> Features:
    """What the values' surroundings say."""
    label = max((label_likeness(a, b) for a in known.labels for b in seen.labels), default=0.0)
    naming = name_words(name).union(*map(name_words, known.labels))
    seen_naming = set(seen.class_words).union(*map(name_words, seen.labels))
    shared = known.class_words.keys() & (seen.class_words.keys() | seen_naming)
    urls = _likeness(known.url_shapes, seen.url_shapes)
    is_image = not known.kinds and known.size > 2

    def differs(*styles: str) -> float:
        return sum(abs(known.styles.get(style, 0.0) - seen.styles.get(style, 0.0)) for style in styles)

    def gained(style: str) -> float:
        return max(seen.styles.get(style, 0.0) - known.styles.get(style, 0.0), 0.0) * bool(known.styles)

    targets = [_targets(profile) for profile in (known, seen)]
    return {
        "label": label,
        # The heading "Author" and the word "by" do not contradict each other, as two headings would.
        "other_label": bool(known.labels and seen.labels and not label) * (1 - 0.8 * differs("captioned")),
        "caption": gained("caption"),
        "in_margin": gained("margin"),
        "repeated": gained("repeated"),
        "second": gained("second"),
        "other_target": (min(sum(own.values()) for own in targets) - overlap(*targets)) * bool(known.kinds),
        "unlinked": max(known.styles.get("link", 0.0) - seen.styles.get("link", 0.0), 0.0) * bool(known.kinds),
        "class_words": len(shared) / math.sqrt(len(known.class_words) * len(seen_naming)) if shared else 0.0,
        "named": float(not naming.isdisjoint(seen_naming)),
        "url": urls**3,
        "other_url": (1 - urls) * bool(known.url_shapes and not known.kinds),
        "size": min(abs(math.log(max(known.size, 0.1) / max(seen.size, 0.1))) / (2.0 if is_image else 0.7), 1.0),
        "same_look": min(overlap(known.looks, seen.looks), 1.0),
        "prominence": differs("bold", "heading", "largest") / 3,
        "prominent": sum(min(known.styles.get(s, 0.0), seen.styles.get(s, 0.0)) for s in ("heading", "largest", "link"))
        / 2,
        "first": differs("first"),
        "lines": differs("lines", "mixed"),
        "edges": differs("alone", "bare"),
        "linked": differs("link"),
        "odd_margins": (1 - min(overlap(known.margins, seen.margins), 1.0)) * bool(known.margins),
        "struck": differs("struck"),
        "unseen": differs("unseen"),
        "colour": differs(*COLOURS) / 2,
    }


def section_features(page: Page, name: str, known: Profile, piece: Piece) -> Features:
    """What the heading over a single record's one value says."""
    if known.section is None:
        return {}
    keys = [section.key for section in page.sections if piece.start in section.tokens]
    is_its_own = any(label_likeness(own, key) for own in (known.section, name) if own for key in keys)
    was_under_its_title = not known.section and "sectioned" in known.styles  # which differs from page to page
    return {"other_section": bool(keys) and not is_its_own and not was_under_its_title}


def _targets(profile: Profile) -> Shares:
    """Where its links lead, by their first folder and their depth."""
    targets: Shares = defaultdict(float)
    for shape, share in profile.url_shapes.items():
        targets[f"{shape[1:].partition('/')[0]} {shape.count('/')}"] += share
    return targets


def furniture_of(layout: Layout, name: str) -> Sequence[str]:
    """The masked texts of the site's menus and footer. A lone record's value is none, unless the taught one was."""
    taught = (masked(value) for _, value, _ in layout.profiles[name].taught)
    return layout.surroundings if layout.single and not any(text in layout.surroundings for text in taught) else ()


def is_furniture(layout: Layout, name: str, values: Iterable[str]) -> bool:
    texts = furniture_of(layout, name)
    return bool(texts) and any(masked(value) in texts for value in values)
