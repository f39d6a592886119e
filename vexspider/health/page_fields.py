"""What is amiss with the fields of one page's table, in words."""

import math

from vexspider.extract.judge.features import FEW
from vexspider.extract.table import Table
from vexspider.extract.weights import CERTAIN_FIT, CLOSE_FIT, DRIFTED_FIT, EVIDENCE, FIELD_FLOOR, FIELD_SURE
from vexspider.wrapper.model import FieldSpec, Profile, Wrapper

CHANCE = 0.002  # a fill rate this unlikely is not chance
PLAUSIBLE = 0.02  # and one this likely is nothing to speak of
LEAST_DROP = 0.5  # of the usual fill rate: optional fields come and go with the query, so chance alone is not enough
USUAL = 0.7  # the fill rate from which a field is missed on a page that has none of it
ALWAYS = 0.9  # the same where the markup has not changed
UNREAD = 0.1  # the share of record-like regions that may go unread


def field_reasons(wrapper: Wrapper, table: Table) -> list[str]:
    layout = wrapper.layouts[table.layout]
    reasons = []
    for name, known in layout.profiles.items():
        if reason := _field_reason(table, name, wrapper.fields[name], known, layout.records):
            reasons.append(f"{name}: {reason}")
    if table.unread > max((UNREAD + 2 * layout.unread) * len(table.rows), 2 if table.certain else 1):
        reasons.append(f"{table.unread} more blocks stand like the {len(table.rows)} records, and could not be read")
    return reasons


def _field_reason(table: Table, name: str, spec: FieldSpec, known: Profile, trained_on: int) -> str | None:
    evidence = table.evidence.get(name)
    count, filled = len(table.rows), sum(name in row for row in table.rows)
    # A template that was drawn from few values fits the next one less well.
    in_its_place = table.stored and table.fit.get(name, 0) > (CLOSE_FIT if trained_on < FEW else CERTAIN_FIT)
    usual = (known.fill * trained_on + 0.5) / (trained_on + 1)
    if table.stored and not filled and table.fit.get(name, 0) < DRIFTED_FIT and (1 - usual) ** count > PLAUSIBLE:
        evidence = None  # what was left out is only a neighbour of a field that a few records may well lack
    if evidence is not None and not filled and evidence > FIELD_FLOOR:
        return "not found"
    if evidence is not None and evidence < (FIELD_FLOOR + 1 if in_its_place else FIELD_SURE):
        return f"{'doubtful' if filled else 'left out'}, since {_difference(table, name, known)}"
    # A query may give one author or one price to every record, but never one title.
    is_title = (
        known.distinct > 0.9 and trained_on >= FEW and max(known.styles.get(s, 0) for s in ("heading", "first")) > 0.5
    )
    if is_title and known.kinds.get("text") and filled >= 2 * FEW and table.profiles[name].distinct == 0:
        return f"every record has {table.samples[name][:60]!r}, and they used to differ"
    if trained_on == 1:
        return "not found" if not filled and not spec.optional else None
    missed = not filled and not table.stored and known.fill >= 0.3
    if missed or (
        filled <= LEAST_DROP * usual * count
        and usual >= (ALWAYS if table.certain else USUAL)
        and _at_most(filled, count, usual) < CHANCE
    ):
        return f"filled in {filled / count:.0%} of records, usually {known.fill:.0%}"
    return None


def _at_most(filled: int, count: int, rate: float) -> float:
    """The Chernoff bound on the chance of so few filled records."""
    share = filled / count
    divergence = sum(p * math.log(p / q) for p, q in ((share, rate), (1 - share, 1 - rate)) if p)
    return math.exp(-count * divergence)


def _difference(table: Table, name: str, known: Profile) -> str:
    """The signal that speaks most against the column."""
    seen, signals = table.profiles[name], table.signals[name]
    sample = f"{table.samples[name][:60]!r}"
    taught = f"{known.taught[0][1][:60]!r}" if known.taught and known.kinds else ""
    phrases = {
        "placeholder": f"its values are placeholders, such as {sample}",
        "swapped": f"its values, such as {sample}, look like another field's, and that field's like its own",
        "constant": f"its values are nearly all the same, such as {sample}, and used to vary",
        "other_kind": f"its values, such as {sample}, are {_commonest(seen)} and used to be {_commonest(known)}",
        "other_label": f"it is labelled {_labels(seen)} and no longer {_labels(known)}",
        "other_url": f"its addresses, such as {sample}, have another form",
        "struck": "it is struck through" if seen.styles.get("struck", 0) > 0.5 else "it is no longer struck through",
        "sparse": f"it is filled in {seen.fill:.0%} of records, usually {known.fill:.0%}",
    }
    if _commonest(seen) == _commonest(known):
        phrases["other_kind"] = f"its values, such as {sample}, are another mix of kinds than they used to be"
    phrases["relabelled"] = phrases["other_label"]
    worst = min(phrases, key=lambda signal: EVIDENCE[signal] * signals.get(signal, 0.0))
    if EVIDENCE[worst] * signals.get(worst, 0.0) < -1:
        return phrases[worst]
    if taught == sample:
        return f"its look and surroundings have changed, though it still holds {sample}"
    return f"too little shows that values such as {sample} are the same thing as before{taught and ', like ' + taught}"


def _labels(profile: Profile) -> str:
    return ", ".join(map(repr, profile.labels))


def _commonest(profile: Profile) -> str:
    kind = max(profile.kinds, key=profile.kinds.__getitem__, default="text")
    return kind if kind == "text" else f"{kind}es" if kind.endswith("s") else f"{kind}s"
