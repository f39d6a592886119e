"""Learning an ordinary wrapper from the fields that were found: one of the records becomes its example."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vexspider.assemble.page import Assembled, assemble
from vexspider.discover.candidates import Candidate
from vexspider.discover.like.find import Pick, Proposal, find
from vexspider.discover.like.meaning import Siblings
from vexspider.errors import ExampleError
from vexspider.extract.records import Values
from vexspider.layer import Layer
from vexspider.layer.text import fold
from vexspider.learn.example import Example, Given
from vexspider.learn.induce import learn
from vexspider.learn.places import address_tail
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import Wrapper

EXAMPLES = 3  # records that are tried as the example
READ_BACK = 0.95  # the share of what was found that a wrapper must read for no other record to be tried
HAS_RECORDS = 0.3
"""The chance below which a page is refused. Above it, a doubtful wrapper is written, and is not called sure."""
SURE = 0.75
"""The chance that all is right from which a wrapper is called sure. Lower calls more of them so, and more wrongly."""


@dataclass(frozen=True)
class Learned:
    wrapper: Wrapper
    example: Example
    confidence: Mapping[str, float]
    """For each of its fields, the chance that it is the siblings'. That of a typed one is 1."""
    is_sure: bool = False
    missing: Sequence[str] = ()
    """The siblings' fields that it lacks."""


def has_records(layer: Layer, siblings: Siblings) -> bool:
    return find(Page(layer), siblings)[1] >= HAS_RECORDS


def learn_like(start: Wrapper, layer: Layer, siblings: Siblings, typed: Example) -> Learned:
    """`typed` has values of one record, which supply or overrule fields."""
    page = Page(layer)
    proposal, chance = find(page, siblings)
    if not proposal or (chance < HAS_RECORDS and not typed):
        raise ExampleError(f"{layer.url} has no records like the siblings', with {', '.join(siblings.meanings)}")
    picks = {meaning.name: pick for meaning, pick in proposal.found.items() if meaning.name not in typed}
    start = start.model_copy(update={"fields": {n: m.spec for n, m in siblings.meanings.items()} | start.fields})
    if proposal.is_lone or not picks:
        learned = _from_picks(page, start, picks, typed, proposal.is_lone)
    else:
        learned = _from_picks(page, start, picks, {}, False)
        learned = _with_typed(page, start, learned, typed) if typed else learned
    wrapper = learned.wrapper
    missing = [name for name in (*siblings.meanings, *siblings.nested) if name not in wrapper.fields]
    right = (1.0 if typed else chance) * math.prod(learned.confidence.values()) * _absent(proposal, missing)
    if not wrapper.navigation.keys and all(key in (*wrapper.fields, "_url") for key in siblings.keys):
        navigation = wrapper.navigation.model_copy(update={"keys": list(siblings.keys)})
        wrapper = wrapper.model_copy(update={"navigation": navigation})
    is_sure = right >= SURE and assemble(page, wrapper).verdict.status == "ok"
    return replace(learned, wrapper=wrapper, is_sure=is_sure, missing=missing)


def _absent(proposal: Proposal, missing: Sequence[str]) -> float:
    """The chance that the site does not have these fields, by how many of the siblings do not."""
    shares = {meaning.name: meaning.share for meaning in proposal.options}
    chances = {meaning.name: pick.chance for meaning, pick in proposal.picks.items()}
    return math.prod((1 - shares.get(name, 1.0) ** 2) * (1 - chances.get(name, 0.0)) for name in missing)


def _from_picks(page: Page, start: Wrapper, picks: Mapping[str, Pick], typed: Example, is_lone: bool) -> Learned:
    """A field that no rule reads back is left out."""
    tried: list[Learned] = []
    errors: list[ExampleError] = []
    for number in _fullest([pick.candidate for pick in picks.values()]):
        found = {name: given for name, pick in picks.items() if (given := pick.candidate.given(number))}
        try:
            wrapper = _learned(page, start, found | typed, is_lone)
        except ExampleError as error:
            errors.append(error)
            continue
        rows = assemble(page, wrapper).rows
        shares = {name: _read_back(picks[name].candidate, name, rows) for name in found}
        confidence = {name: picks[name].chance * shares[name] if name in found else 1.0 for name in wrapper.fields}
        tried.append(Learned(wrapper, found | typed, confidence))
        if min(shares.values(), default=1.0) >= READ_BACK:
            break
    if tried:
        return max(tried, key=lambda each: sum(each.confidence.values()))
    named = str(errors[0]).partition(":")[0]
    if named in typed or len(picks) + bool(typed) < 2:
        raise errors[0]
    worst = named if named in picks else min(picks, key=lambda name: picks[name].chance)
    return _from_picks(page, start, {name: pick for name, pick in picks.items() if name != worst}, typed, is_lone)


def _learned(page: Page, start: Wrapper, example: Example, is_lone: bool) -> Wrapper:
    fields = {name: spec for name, spec in start.fields.items() if name in example}
    example = {name: replace(given, is_long=name in fields and fields[name].is_long) for name, given in example.items()}
    return learn(start.model_copy(update={"fields": fields}), page.layer, [example], records=1 if is_lone else None)


def _fullest(candidates: Sequence[Candidate]) -> list[int]:
    """The records that have the most fields. Of those, the first of a list is the likeliest to be odd."""
    counts = Counter(number for each in candidates for number in each.values)
    return sorted(counts, key=lambda number: (-counts[number], not number, number))[:EXAMPLES] or [0]


def _read_back(candidate: Candidate, name: str, rows: Sequence[Values]) -> float:
    """The share of the candidate's values that the rows have."""
    read = Counter("".join(filter(str.isalnum, fold(str(value)))) for row in rows for value in row.get(name, ()))
    found = Counter("".join(filter(str.isalnum, fold(value))) for value in candidate.texts)
    return (read & found).total() / found.total()


def _with_typed(page: Page, start: Wrapper, learned: Learned, typed: Example) -> Learned:
    """The record that has the typed values becomes the example."""
    read = assemble(page, learned.wrapper)
    wanted = [fold(address_tail(v) if given.kind != "text" else v) for given in typed.values() for v in given.values]
    counts = [sum(value in text for value in wanted) for text in _texts_of(page, read)]
    row = max(zip(counts, read.rows, strict=True), key=lambda entry: (entry[0], len(entry[1])))[1]
    example = {
        name: Given(tuple(map(str, row[name])), own.kind, own.many)
        for name, own in learned.example.items()
        if name in row
    }
    wrapper = _learned(page, start, example | typed, False)
    return Learned(wrapper, example | typed, {name: learned.confidence.get(name, 1.0) for name in wrapper.fields})


def _texts_of(page: Page, read: Assembled) -> list[str]:
    """All that each record shows and links to. A feed's records are known only by what was read."""
    layer = page.layer

    def text_of(region: Region) -> str:
        addresses = [layer.hrefs.get(element, "") for element in range(region.first, region.last)]
        return fold(" ".join([*layer.texts[region.start : region.end], *addresses]))

    table = read.shown.table if read.shown else None
    return list(map(text_of, table.regions)) if table else [fold(str(row)) for row in read.rows]
