"""What the labeller's page is told once a step has been answered, since it takes longer: doubts, and other pages."""

from vexspider.errors import WrapperError
from vexspider.labeller.doubts import leftovers, odd_cells, open_questions
from vexspider.labeller.result import DraftResult
from vexspider.labeller.session import Session
from vexspider.labeller.sheets import Json, piece_view
from vexspider.labeller.threads import in_thread
from vexspider.reader.pool import read
from vexspider.wrapper.model import Wrapper


def review_of(now: DraftResult) -> Json:
    """The verdict on each open page, and where the result is unsure."""
    snapshot = now.draft.snapshot
    if not now.reading or now.is_partial:
        return {"pages": {}, "odd": [], "leftovers": [], "questions": []}
    readings = [(each, now.reading if each is snapshot else read(now.wrapper, each.layer)) for each in now.draft.pages]
    is_sound = not now.problem
    return {
        "pages": {each.key: {"records": len(own.records), "status": own.verdict.status} for each, own in readings},
        "odd": [cell._asdict() for cell in odd_cells(now)] if is_sound else [],
        "leftovers": [piece_view(snapshot, piece) for piece in leftovers(now)] if is_sound else [],
        "questions": [
            {"page": each.key, "row": row, "field": field, "values": [{"value": v, "span": s} for v, s in values]}
            for each, row, field, values in (open_questions(now, readings) if is_sound else ())
        ],
    }


async def details_of(session: Session) -> Json:
    """The fields of the list's detail pages, with their values in its first records."""
    listing, wrappers, notes = session.results[session.name], dict[str, Wrapper](), []
    for field, name in listing.wrapper.navigation.details.items() if session.now is listing else ():
        try:
            opened = session.results.get(name)
            wrapper = opened.wrapper if opened else await in_thread(session.store.load, name)
        except WrapperError as error:
            notes.append(str(error))
            continue
        wrappers |= {field: wrapper} if wrapper.taught_counts else {}
    rows, more = await session.details.rows(listing, wrappers)
    fields = {name: spec.is_url for wrapper in wrappers.values() for name, spec in wrapper.fields.items()}
    return {
        "fields": [{"name": name, "kind": "link" if is_url else "text"} for name, is_url in fields.items()],
        "rows": rows,
        "notes": notes + more,
    }
