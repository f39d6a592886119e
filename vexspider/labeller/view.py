"""What the labeller's page is told, as JSON."""

from collections.abc import Iterator, Mapping, Sequence

from vexspider.discover.like.teach import SURE
from vexspider.extract.exclusions import RECORD, Exclusion, exclusions_of
from vexspider.health.verdict.page import is_about
from vexspider.labeller.draft import FieldPath
from vexspider.labeller.examples import examples_in, seed_of
from vexspider.labeller.onward import next_view
from vexspider.labeller.picks import kind_of_field
from vexspider.labeller.reach import reach_view
from vexspider.labeller.repairs import needs_repair, repaired
from vexspider.labeller.result import DraftResult
from vexspider.labeller.session import Session
from vexspider.labeller.sheets import Json, data_lights, piece_view, place_view
from vexspider.labeller.threads import in_thread
from vexspider.page.terms import JOIN
from vexspider.reader.mend import Proposal
from vexspider.wrapper.model import FieldSpec

_TRAITS = {
    "class": "of the class {}",
    "within": "inside {}",
    "badge": "marked “{}”",
    "element": "that hold a {}",
    "path": "in a {}",
    "header": "under the heading “{}”",
    "label": "labelled “{}”",
    "look": "set as {}",
    "kind": "of the kind {}",
    "text": "with the text “{}”",
}


async def session_view(session: Session) -> Json:
    """As the session is at the call, whatever step is taken before it returns."""
    own = {
        "version": session.history.version,
        "wrappers": list(session.results),
        "canUndo": session.history.can_undo,
        "canRedo": session.history.can_redo,
        "unsaved": bool(session.unsaved),
        "obstacle": session.obstacle,
        "needsRepair": needs_repair(session.now),
        "written": [{"file": str(session.store.path(n)), "revision": number} for n, number in session.written.items()],
        "merged": session.merged,
        "command": session.command(session.results[session.name].wrapper),
    }
    return own | await in_thread(_result_view, session.now)


async def repairs_view(session: Session) -> Json:
    """The readings that a repair offers for the page on show, with the version of the view that they are for."""
    now, version = session.now, session.history.version
    proposal = await session.repairs.proposal_for(now)
    return {
        "version": version,
        "isSure": bool(proposal and proposal.wrapper),
        "reasons": proposal.reasons if proposal else (),
        "readings": [await in_thread(_offer_view, now, offer) for offer in (proposal.offers if proposal else ())],
    }


def _offer_view(now: DraftResult, offer: Proposal) -> Json:
    draft = repaired(now.draft, offer)
    return {"view": _result_view(DraftResult(draft, draft.base, offer.reading)), "losses": offer.losses}


def _result_view(now: DraftResult) -> Json:
    draft, snapshot = now.draft, now.draft.snapshot
    return {
        "name": draft.name,
        "page": {
            "key": snapshot.key,
            "url": snapshot.url,
            "live": snapshot.live,
            "hasScripts": snapshot.layer.scripts_pending,
            "isFeed": snapshot.layer.is_feed,
        },
        "pages": [
            {"key": each.key, "url": each.url, "isTaught": any(marks.snapshot is each for marks in draft.marks)}
            for each in draft.pages
        ],
        "fields": list(_fields(now, draft.base.fields, (), now.reading.records if now.reading else [])),
        "wanted": [name for name in draft.wanted if name not in draft.base.fields],
        "table": draft.table,
        "examples": [
            [{"field": name, **place_view(snapshot, place)} for name, places in example.items() for place in places]
            for example in now.marks.examples
        ],
        "rows": list(_rows(now)),
        "isPartial": now.is_partial,
        "nestedLights": [
            {"field": path, **piece_view(snapshot, piece)}
            for path, records in (now.reading.nested if now.reading else {}).items()
            if path not in draft.base.fields
            for pieces in records
            for piece in pieces
        ],
        "dataLights": list(data_lights(snapshot, now.wrapper)),
        "status": now.reading and now.reading.verdict.status,
        "problem": now.problem,
        "notes": list(_notes(now)),
        "exclusions": list(
            dict.fromkeys(_in_words(each) for layout in now.wrapper.layouts for each in exclusions_of(layout.template))
        ),
        "options": draft.base.options.model_dump(),
        "next": next_view(now),
        "reach": reach_view(now),
        "unfold": draft.base.unfold,
        "dismiss": draft.base.dismiss,
        "scroll": draft.base.navigation.scroll,
        "startUrl": draft.base.start_url,
    }


def _fields(
    now: DraftResult, specs: Mapping[str, FieldSpec], within: FieldPath, records: Sequence[Json]
) -> Iterator[Json]:
    """Each nested one comes before its own."""
    draft, base = now.draft, now.draft.base
    for name, spec in specs.items():
        values, own = [record[name] for record in records if record.get(name) is not None], None if within else name
        profiles = base.profiles_of(name) if own else []
        reasons = now.reading.verdict.reasons if now.reading and not now.is_partial else ()
        path = ".".join((*within, name))
        yield {
            "name": name,
            "within": within,
            "path": path,
            "kind": kind_of_field(spec),
            "parse": spec.parse,
            "order": spec.order,
            "zone": spec.zone,
            "many": spec.many,
            "found": len(values),
            "earlier": next((value for profile in profiles for _, value, _ in profile.taught), None),
            "detail": base.navigation.details.get(name) if own else None,
            "isKey": own in base.navigation.keys,
            "isGuessedList": spec.many and own in draft.guessed,
            "isSuggested": own in draft.suggested,
            "isDoubtful": any(is_about(path, why) for why in reasons) or draft.suggested.get(own or "", 1) < SURE,
        }
        if spec.fields:
            yield from _fields(now, spec.fields, (*within, name), [record for each in values for record in each])


def _rows(now: DraftResult) -> Iterator[Json]:
    """Only the flat values that the page shows have cells."""
    snapshot = now.draft.snapshot
    for number, record in enumerate(now.reading.records if now.reading else ()):
        seed = seed_of(now, number) if now.table else {}
        yield {
            "record": record,
            "cells": {name: [place_view(snapshot, place) for place in places] for name, places in seed.items()},
            "isExample": bool(now.table and examples_in(now, number)),
        }


def _notes(now: DraftResult) -> Iterator[str]:
    reading, wrapper = now.reading, now.wrapper
    yield from now.doubts
    if reading and not now.problem and not now.is_partial:
        yield from reading.verdict.reasons
    if now.table and not now.problem:
        read = {*wrapper.layouts[now.table.layout].profiles, *wrapper.nested, *wrapper.stated_fields}
        if lacking := [name for name in wrapper.fields if name not in read]:
            yield f"{', '.join(lacking)}: not taught on pages like this one, and so always empty on them"


def _in_words(exclusion: Exclusion) -> str:
    name, trait, value = exclusion
    value = value.partition(" ")[2] if trait == "badge" else value
    value = value.rpartition(JOIN)[2] if trait in ("within", "path") else value
    return f"{'Records' if name == RECORD else f'Values of {name}'} {_TRAITS.get(trait, '{}').format(value[:80])}"
