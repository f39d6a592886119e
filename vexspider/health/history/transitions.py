"""The stored state of each series: reading it, changing it, and telling whether a change is news."""

from collections.abc import Sequence

import sqlalchemy as sa

from vexspider.health.history.series import Advice, Launch, Series, SeriesState, StateChange
from vexspider.health.history.state import SEVERITY, State, onsets_after
from vexspider.health.history.tables import crawls, states

SAME_NEWS = 12 * 3600  # seconds in which the same change under other arguments is not news again

_ITS_CRAWLS = (crawls.c.wrapper == states.c.wrapper) & (crawls.c.series == states.c.series)
_STATES = sa.select(
    states,
    sa.select(sa.func.count()).where(_ITS_CRAWLS).scalar_subquery().label("crawls"),
    sa.select(sa.func.max(crawls.c.ended) - sa.func.min(crawls.c.ended))
    .where(_ITS_CRAWLS)
    .scalar_subquery()
    .label("span"),
).order_by(states.c.wrapper, states.c.checked.desc())


def read_states(connection: sa.Connection) -> list[SeriesState]:
    return list(map(_state, connection.execute(_STATES).mappings()))


def change_state(
    connection: sa.Connection,
    series: Series,
    status: State,
    reasons: Sequence[str],
    now: float,
    *,
    whole: bool,
    final: bool,
) -> StateChange:
    own = connection.execute(_STATES.where(series.rows_of(states))).mappings().first()
    if own and SEVERITY[own["status"]] > SEVERITY[status] and (not final or (own["whole"] and not whole)):
        return StateChange(None, None, news=False)
    row = own or _predecessor(connection, series, status)
    before = _state(row) if row else None
    onsets = onsets_after(row["onsets"] if row else {}, status, now)
    changed = SEVERITY[status] != SEVERITY[before.status if before else "ok"]
    recent = sa.select(states.c.status).where(states.c.wrapper == series.wrapper, states.c.turned > now - SAME_NEWS)
    told = connection.scalar(recent.order_by(states.c.turned.desc()).limit(1))

    values: dict[str, object] = {"status": status, "reasons": list(reasons), "checked": now}
    values |= {"since": onsets[status], "onsets": onsets}
    values["whole"] = (whole and final) or bool(own and own["whole"] and SEVERITY[own["status"]])
    values |= {"turned": now} if changed else {}
    values |= {"advice": None} if own and own["status"] != status else {}
    if own:
        connection.execute(states.update().where(series.rows_of(states)).values(values))
    else:
        names = {"wrapper": series.wrapper, "series": series.key, "arguments": dict(series.arguments)}
        connection.execute(states.insert().values(names | values))
    news = changed and not (told and SEVERITY[told] == SEVERITY[status])
    return StateChange(before, onsets[status] if row and status in row["onsets"] else None, news)


def _predecessor(connection: sa.Connection, series: Series, status: State) -> sa.RowMapping | None:
    """The state that new arguments start from: that of the wrapper's latest crawl, since they may change every night.

    But a series that is crawled again and again is not cured by a crawl with other arguments.
    """
    latest = connection.execute(_STATES.where(states.c.wrapper == series.wrapper).limit(1)).mappings().first()
    if latest and latest["crawls"] > 1 and SEVERITY[latest["status"]] > SEVERITY[status]:
        return None
    return latest


def _state(row: sa.RowMapping) -> SeriesState:
    return SeriesState(
        series=Series(row["wrapper"], row["arguments"]),
        status=row["status"],
        reasons=row["reasons"],
        since=row["since"],
        onsets=row["onsets"],
        checked=row["checked"],
        crawls=row["crawls"],
        interval=row["span"] / (row["crawls"] - 1) if row["crawls"] > 1 else 0.0,
        launch=row["launch"] and Launch.model_validate(row["launch"]),
        advice=row["advice"] and Advice.model_validate(row["advice"]),
    )
