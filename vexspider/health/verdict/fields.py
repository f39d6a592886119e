"""What is amiss with the fields of one page's table, in words."""

import math

from vexspider.extract.judge.columns import JudgedField
from vexspider.extract.judge.features import FEW
from vexspider.extract.judge.leftovers import is_announced, items_left
from vexspider.extract.judge.model import SURE, weight_of
from vexspider.extract.judge.tables import Judgement
from vexspider.extract.judge.witness import contradicted
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.page.notices import stated_count
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper
from vexspider.wrapper.profile import Profile

NOT_FOUND = "not found"
CHANCE = 0.002  # a fill rate this unlikely is not chance
PLAUSIBLE = 0.02  # and one this likely is nothing to speak of
LEAST_DROP = 0.5  # of the usual fill rate: optional fields come and go with the query, so chance alone is not enough
USUAL = 0.7  # the fill rate from which a field is missed on a page that has none of it
UNREAD = 0.1  # the share of record-like blocks that may go unread, and of values that the data may contradict
KEYWORD = 20  # characters of a list's typical item, up to which it describes the record and is not its content


def field_reasons(page: Page, wrapper: Wrapper, judgement: Judgement) -> list[str]:
    layout, count = wrapper.layouts[judgement.table.layout], len(judgement.table.rows)
    reasons = []
    for name in layout.profiles:
        if reason := _field_reason(page, judgement, name, wrapper.fields[name], layout):
            reasons.append(f"{name}: {reason}")
    # Advertisements grow in number with the records, and a menu's look-alikes do not.
    usual = (layout.look_alikes or layout.unread) * max(2 * count, layout.records)
    if judgement.unread > max(UNREAD * count + usual, 1):
        if (stated := stated_count(page) or 0) >= count + judgement.unread:
            reasons.append(f"the page says that it shows {stated} records; {count} were read")
        else:
            reasons.append(f"{judgement.unread} more blocks stand like the {count} records, and could not be read")
    if not reasons and not judgement.table.is_at_home and judgement.odds < SURE:
        reasons.append("the records are not where they were, and too little shows that these are the same thing")
    return reasons


def _field_reason(page: Page, judgement: Judgement, name: str, spec: FieldSpec, layout: Layout) -> str | None:
    known, trained_on = layout.profiles[name], layout.records
    table, judged = judgement.table, judgement.fields.get(name)
    count, filled = len(table.rows), sum(name in row for row in table.rows)
    may_lack = spec.optional if trained_on == 1 else (1 - _usual_fill(known, trained_on)) ** count > PLAUSIBLE
    may_lack |= layout.single and spec.many and _has_no_keywords(page, judgement, layout, name)
    if judged and judged.is_stand_in and not judged.is_kept and (may_lack or trained_on == 1):
        judged, filled = None, 0  # what was left out is only a stand-in for an absent field
    # A query may give one author or one price to every record, but never one title.
    is_title = known.distinct > 0.9 and max(known.styles.get(style, 0) for style in ("heading", "first")) > 0.5
    is_many = min(filled // 2, trained_on) >= FEW
    if judged and is_title and is_many and known.kinds.get("text") and not judged.seen.distinct:
        return f"every record has {judged.sample[:60]!r}, and they used to differ"
    if judged and not layout.single and (wrong := contradicted(page, known, table.column(name)) or 0) > UNREAD * filled:
        return f"differs from the page's own data in {wrong} of {count} records"
    # Like items in the next section may be notes or the list's second part. Only the heading's words would tell.
    if judged and ("next_section" in judged.features or (judged.odds < SURE and "unread_items" in judged.features)):
        return f"{'doubtful' if judged.is_kept else 'left out'}, since {_left_over(page, layout, table, name)}"
    if judged and (judged.odds < SURE or not judged.is_kept):
        return f"{'doubtful' if judged.is_kept else 'left out'}, since {_difference(judged, known)}"
    if trained_on == 1 and may_lack:
        return None
    missed = not filled and not table.stored and known.fill >= USUAL / 2
    return fill_reason(known, spec, trained_on, filled, count, missed=missed)


def _usual_fill(known: Profile, trained_on: int) -> float:
    return (known.fill * trained_on + 0.5) / (trained_on + 1)


def fill_reason(
    known: Profile, spec: FieldSpec, trained_on: int, filled: int, count: int, *, missed: bool = False
) -> str | None:
    """Why a field is in too few of `count` records, if it is. `missed` says so whatever the chance."""
    if trained_on == 1:
        return NOT_FOUND if not filled and not spec.optional else None
    usual = _usual_fill(known, trained_on)
    dropped = usual >= USUAL and filled <= LEAST_DROP * known.fill * count
    dropped = dropped and _at_most(filled, count, usual) < (PLAUSIBLE if known.fill == 1 else CHANCE)
    return f"filled in {filled / count:.0%} of records, usually {known.fill:.0%}" if missed or dropped else None


def _has_no_keywords(page: Page, judgement: Judgement, layout: Layout, name: str) -> bool:
    """A list of tags or the like may well be empty, if the page is as it was and nothing on it suggests one."""
    others = [judgement.fields.get(other) for other in layout.profiles if other != name]
    is_unchanged = judgement.table.stored and all(judged and judged.odds > SURE for judged in others)
    is_suggested = (name in judgement.fields and judgement.fields[name].odds > 0) or is_announced(page, layout, name)
    return layout.profiles[name].length[0] <= KEYWORD and is_unchanged and not is_suggested


def _left_over(page: Page, layout: Layout, table: Table, name: str) -> str:
    left = items_left(page, layout, table, name)
    above = [heading.line for heading in page.headings_over(left[0])]
    place = f"under {page.layer.text_of(above[-1].start, above[-1].end)[:60]!r}" if above else "on the page"
    return f"{len(left)} more like {table.column(name)[0].value[:60]!r} stand{'s' * (len(left) == 1)} {place}"


def _at_most(filled: int, count: int, rate: float) -> float:
    """The Chernoff bound on the chance of so few filled records."""
    share = filled / count
    divergence = sum(p * math.log(p / q) for p, q in ((share, rate), (1 - share, 1 - rate)) if p)
    return math.exp(-count * divergence)


def _difference(judged: JudgedField, known: Profile) -> str:
    """The feature that speaks most against the column."""
    seen = judged.seen
    sample = f"{judged.sample[:60]!r}"
    taught = f"{known.taught[0][1][:60]!r}" if known.taught and known.kinds else ""
    kind, usual_kind = commonest_kind(seen), commonest_kind(known)
    phrases = {
        "placeholder": f"its values are placeholders, such as {sample}",
        "one_value": f"every record has {sample}, and they used to differ",
        "in_margin": f"{sample} stands in a sidebar, a menu or the footer",
        "far": f"{sample} stands far from the record's other values",
        "unmentioned": f"the page's title or data held the taught value, and does not hold {sample}",
        "swapped": f"its values, such as {sample}, look like another field's, and that field's like its own",
        "constant": f"its values are nearly all the same, such as {sample}, and used to vary",
        "other_kind": f"its values, such as {sample}, are {kind} and used to be {usual_kind}",
        "other_label": f"it is labelled {_labels(seen)} and no longer {_labels(known)}",
        "other_url": f"its addresses, such as {sample}, have another form",
        "struck": "it is struck through" if seen.styles.get("struck", 0) > 0.5 else "it is no longer struck through",
        "odd_cut": f"{sample} has other text around it than the taught value had",
        "holds_another": f"its values, such as {sample}, take in another field's",
        "label_gone": f"its label is not on the page, and {sample} may be something else",
        "label_differs": f"its label stands before another value than {sample}",
        "rival_column": f"other values than {sample} are nearly as likely to be the field's",
        "other_votes": f"its rules disagree: some give another value than {sample}",
        "data_differs": f"the page's own data does not say {sample}",
        "sparse": f"it is filled in {seen.fill:.0%} of records, usually {known.fill:.0%}",
    }
    if kind == usual_kind:
        phrases["other_kind"] = f"its values, such as {sample}, are another mix of kinds than they used to be"
    phrases["lost_kind"] = phrases["other_kind"]
    phrases["relabelled"] = phrases["other_label"]
    against = {feature: weight_of(feature) * judged.features.get(feature, 0.0) for feature in phrases}
    if judged.features.get("placeholder", 0.0) > 0.5:
        return phrases["placeholder"]
    if against[worst := min(against, key=against.__getitem__)] < -0.5:
        return phrases[worst]
    if taught == sample:
        return f"its look and surroundings have changed, though it still holds {sample}"
    return f"too little shows that values such as {sample} are the same thing as before{taught and ', like ' + taught}"


def _labels(profile: Profile) -> str:
    return ", ".join(map(repr, profile.labels))


def commonest_kind(profile: Profile) -> str:
    kind = max(profile.kinds, key=profile.kinds.__getitem__, default="text")
    return kind if kind == "text" else f"{kind}es" if kind.endswith("s") else f"{kind}s"
