"""How much a candidate is like what the siblings know of a field, feature by feature."""

import math
import re
from collections.abc import Iterable, Mapping

from vexspider.discover.candidates import Candidate
from vexspider.discover.like.meaning import Meaning
from vexspider.discover.names import Names, words_in
from vexspider.extract.judge.features import FEW, place_features, value_features
from vexspider.extract.judge.model import Features
from vexspider.page.values import CHARACTERS, characters_of
from vexspider.wrapper.part import Shares

FAR = 1.7  # the log of the factor by which values may be longer or shorter than the siblings' vary
UNLIKE = 0.8  # the share of characters of other classes from which a value is not looked at
_DOCUMENT = re.compile(r"\*\.(?!s?html?|php|aspx?|jsp|cfm|cgi|do|pl)[a-z]+")
OF_ONE_SITE = ("same_look", "odd_margins", "named", "class_words", "unseen")


def may_be(meaning: Meaning, candidate: Candidate) -> bool:
    """A quick look, which saves describing most of a page's texts."""
    spec, known = meaning.spec, meaning.profile
    if (candidate.kind, candidate.many) != (spec.type, spec.many):
        return False
    if candidate.kind != "text" or not known.kinds:
        return True
    texts = candidate.texts[:FEW]
    length = sum(math.log(len(text)) for text in texts) / len(texts)
    if abs(length - math.log(known.length[0])) > FAR + math.log(known.length[1]):
        return False
    if all(each.profile.characters.get("digit") for each in meaning.lessons) and known.characters["digit"] > 0.3:
        return any(characters_of(text)[CHARACTERS.index("digit")] for text in texts)
    return (
        any(characters_of(text)[CHARACTERS.index("digit")] <= UNLIKE for text in texts) or "digit" in known.characters
    )


def likeness(meaning: Meaning, candidate: Candidate, names: Names, others: Iterable[Meaning]) -> Features:
    known, seen = meaning.profile, candidate.profile
    features = value_features(known, seen, candidate.records >= FEW or candidate.many)
    if candidate.cells and known.styles:
        features |= {name: own for name, own in place_features("", known, seen).items() if name not in OF_ONE_SITE}
    features |= {f"{part}_names": meaning.naming(words) for part, words in names._asdict().items()}
    near = names.label | names.classes
    return features | {
        "names_another": max(max((other.naming(near) for other in others), default=0.0) - meaning.naming(near), 0.0),
        "unknown_label": seen.styles.get("captioned", 0.0) * (1 - meaning.naming(names.label | names.previous)),
        "same_words": _cosine(known.words, seen.words),
        "same_shapes": _cosine(known.shapes, seen.shapes),
        "same_addresses": _cosine(_parts(known.url_shapes), _parts(seen.url_shapes)),
        "other_files": max(_files(known.url_shapes) - _files(seen.url_shapes), 0.0) * (candidate.kind == "link"),
        "siblings": meaning.share,
        "is_list": candidate.many,
    }


def beside(meaning: Meaning, candidate: Candidate, found: Mapping[Meaning, Candidate]) -> Features:
    """What the fields that were found say of it: it stands to them as on the siblings' pages, and is near them."""
    orders, distances = [], []
    for other, own in found.items():
        shared = next((number for number in candidate.cells if number in own.cells), None)
        if other is not meaning and shared is not None:
            first, second = (each.cells[shared][0].piece.start for each in (candidate, own))
            orders.append(meaning.precedes(other) * ((first < second) - (first > second)))
            distances.append(len(candidate.page.lines_between(*sorted((first, second)))))
    if not orders:
        return {}
    return {"in_order": sum(orders) / len(orders), "near_others": 0.5 - math.log1p(min(distances)) / 6}


def _files(url_shapes: Shares) -> float:
    """The share of the addresses that are of documents, and not of pages."""
    return sum(share for shape, share in url_shapes.items() if _DOCUMENT.search(shape))


def _parts(url_shapes: Shares) -> Shares:
    """Another site has other paths, and some of the same folders and endings."""
    parts: Shares = {}
    for shape, share in url_shapes.items():
        for part in words_in(shape):
            parts[part] = parts.get(part, 0.0) + share
    return parts


def _cosine(first: Shares, second: Shares) -> float:
    product = sum(share * first.get(key, 0.0) for key, share in second.items())
    return product and product / math.hypot(*first.values()) / math.hypot(*second.values())
