"""What speaks for or against a candidate, whichever field it may be."""

import math
from statistics import fmean

from vexspider.discover.candidates import Candidate
from vexspider.extract.cut.spans import WHOLE, splits_word
from vexspider.extract.judge.model import Features
from vexspider.extract.propose.options import LEADING_LABEL
from vexspider.page.values import KINDS, kind_of

LOOKED_AT = 12  # values of a candidate


def traits_of(candidate: Candidate) -> Features:
    """Is each of its values one whole thing?"""
    profile, texts = candidate.profile, candidate.texts[:LOOKED_AT]
    features: Features = {"fill": candidate.fill, "full": candidate.fill == 1, "unshown": not candidate.cells}
    if candidate.kind != "text":
        return features | {"empty_address": fmean(text.endswith("#") or "://" not in text for text in texts)}
    features |= {
        "unbalanced": fmean(text.count("(") != text.count(")") for text in texts),
        "has_label": fmean(bool(LEADING_LABEL.match(text)) for text in texts),
        "ends_in_colon": fmean(text.endswith(":") for text in texts),
        "holds_typed": fmean(
            kind_of(t) == "text" and any(KINDS[k].search(t[:200]) for k in ("date", "price")) for t in texts
        ),
        "several_lines": profile.styles.get("lines", 0.0),
        "several_looks": profile.styles.get("mixed", 0.0),
        "is_shared": candidate.is_shared,
    }
    if candidate.cut == WHOLE or not candidate.cells:
        return features
    cut, cells = candidate.cut, [own[0].value for own in candidate.cells.values()]
    parts = [(before, value, after) for (before, after), value in zip(candidate.margins, cells, strict=True)][
        :LOOKED_AT
    ]
    return features | {
        "cut": fmean(bool(before or after) for before, _, after in parts),
        "cut_off": fmean(math.log1p(len(before + after)) / 5 for before, _, after in parts),
        "cut_label": fmean(bool(LEADING_LABEL.fullmatch(before)) and not after for before, _, after in parts),
        "cut_start": fmean(not before and bool(after) for before, _, after in parts),
        "cut_middle": fmean(bool(before and after) for before, _, after in parts),
        "cut_typed": cut.kind in ("date", "price"),
        "cut_later": cut.nth != 1,
        "cut_word": fmean(splits_word(*each) or each[0][-1:].isalnum() or each[2][:1].isalnum() for each in parts),
        "cut_number": fmean(before.strip()[-1:].isdigit() or after.strip()[:1].isdigit() for before, _, after in parts),
    }
