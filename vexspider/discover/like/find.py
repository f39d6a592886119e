"""Finding the siblings' fields on a page of another site."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from vexspider.discover.candidates import Candidate, distinct
from vexspider.discover.feeds import feed_tables
from vexspider.discover.like.likeness import beside, likeness, may_be
from vexspider.discover.like.meaning import Meaning, Siblings
from vexspider.discover.like.subject import Subject
from vexspider.discover.like.survey import TRIED, Survey
from vexspider.discover.model import Model, chances, odds
from vexspider.extract.judge.model import Features
from vexspider.page.model import Page

WEIGHED = 20  # of a field's likeliest candidates, which add up where they have the same values
FOUND = 0.4
"""The chance from which a field counts as found. Higher leaves more to be typed, and takes fewer wrong ones."""

Options = dict[Meaning, list[tuple[Candidate, Features]]]


class Pick(NamedTuple):
    candidate: Candidate
    chance: float


@dataclass(frozen=True)
class Proposal:
    """One set of records, with the likeliest candidate for each field."""

    model: Model
    options: Options
    picks: Mapping[Meaning, Pick]
    features: Features

    @property
    def found(self) -> dict[Meaning, Pick]:
        return {meaning: pick for meaning, pick in self.picks.items() if pick.chance >= FOUND}

    @property
    def is_lone(self) -> bool:
        return self.model == "on_page"


def find(page: Page, siblings: Siblings) -> tuple[Proposal | None, float]:
    """The likeliest proposal, and the chance that the page has such records at all."""
    own = [proposal for proposal in proposals(Survey(page), siblings) if proposal.found]
    shares = chances([odds("has_records", proposal.features) for proposal in own])
    return own[shares.index(max(shares))] if own else None, sum(shares)


def proposals(survey: Survey, siblings: Siblings) -> Iterator[Proposal]:
    meanings = list(siblings.meanings.values())
    if survey.page.layer.is_feed:
        for candidates in feed_tables(survey.page)[:TRIED]:
            options = _options(survey, dict.fromkeys(meanings, candidates))
            yield _proposal("in_list", options, _size(candidates[0].records))
        return
    is_lone = math.tanh(survey.lone_odds / 4)
    if True in siblings.are_lone:
        yield _proposal("on_page", _on_page(survey, meanings), {"lone": 1.0, "kind_of_page": is_lone})
    for records, candidates in survey.lists if False in siblings.are_lone else ():
        features = {"less_likely": math.log1p(survey.lists[0][0].odds - records.odds), "kind_of_page": -is_lone}
        options = _options(survey, dict.fromkeys(meanings, candidates))
        yield _proposal("in_list", options, features | _size(len(records.regions)))


def _size(records: int) -> Features:
    return {"count": math.log(min(records, 30)) / 3}


def _on_page(survey: Survey, meanings: Sequence[Meaning]) -> Options:
    subject = Subject(survey.page)
    candidates = {}
    for meaning in meanings:
        offered = [*survey.on_page(meaning.spec.type, meaning.spec.many), *subject.answers(meaning)]
        candidates[meaning] = distinct((each for each in offered if each.values and may_be(meaning, each)), 1)
    return {
        meaning: [(each, features | subject.features(meaning, each, meanings)) for each, features in own]
        for meaning, own in _options(survey, candidates).items()
    }


def _options(survey: Survey, candidates: Mapping[Meaning, Sequence[Candidate]]) -> Options:
    options: Options = {meaning: [] for meaning in candidates}
    for meaning, own in candidates.items():
        others = [other for other in candidates if other is not meaning]
        for each in (each for each in own if may_be(meaning, each)):
            names, traits = survey.described(each)
            options[meaning].append((each, traits | likeness(meaning, each, names, others)))
    return options


def _proposal(model: Model, options: Options, features: Features) -> Proposal:
    """The fields are looked for on their own, and then beside those that were found."""
    found = {meaning: pick.candidate for meaning, pick in _picks(model, options).items() if pick.chance >= FOUND}
    options = {m: [(c, own | beside(m, c, found)) for c, own in entries] for m, entries in options.items()}
    picks = _picks(model, options)
    total = sum(meaning.share for meaning in options)
    evidence = [min(max(_best(model, own), -4), 8) / 8 for own in options.values()]
    summary = {
        "base": 1.0,
        "share_found": sum(meaning.share * pick.chance for meaning, pick in picks.items()) / total,
        "fields_found": math.log1p(sum(pick.chance for pick in picks.values())),
        "evidence": fmean(evidence),
        "best_evidence": max(evidence),
    }
    return Proposal(model, options, picks, features | summary)


def _best(model: Model, entries: Sequence[tuple[Candidate, Features]]) -> float:
    return max((odds(model, features) for _, features in entries), default=-math.inf)


def _picks(model: Model, options: Options) -> dict[Meaning, Pick]:
    """The surest field chooses first, and what it takes is lost to the others."""
    left = {m: sorted(((c, odds(model, f)) for c, f in own), key=lambda e: -e[1]) for m, own in options.items()}
    picks: dict[Meaning, Pick] = {}
    while likeliest := {meaning: _likeliest(own) for meaning, own in left.items() if own}:
        meaning = max(likeliest, key=lambda each: (likeliest[each].chance >= FOUND, left[each][0][1]))
        picks[meaning] = taken, chance = likeliest[meaning]
        del left[meaning]
        if chance >= FOUND:
            left = {m: [e for e in own if not (e[0].collides(taken) or e[0].agrees(taken))] for m, own in left.items()}
    return {meaning: picks[meaning] for meaning in options if meaning in picks}


def _likeliest(ranked: Sequence[tuple[Candidate, float]]) -> Pick:
    """A value that stands in several places has the chances of them all, and so have columns that differ in a few."""
    weighed = list(zip((each for each, _ in ranked[:WEIGHED]), chances([own for _, own in ranked]), strict=False))
    picks = (Pick(each, sum(share * each.agreement(other) for other, share in weighed)) for each, _ in weighed)
    return max(picks, key=lambda pick: round(pick.chance, 2))
