"""The monitor's settings, checked before the crawl starts."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from scrapy.settings import BaseSettings

from vexspider.errors import VexspiderError
from vexspider.health.history.home import history_place, state_folder
from vexspider.health.report.evidence import CAP

REPAIR_MODES = ("propose", "apply", "off")


@dataclass(frozen=True, repr=False)
class MonitorOptions:
    state: Path
    history: str
    alerts: list[str]
    stop_broken: bool
    repair: str
    evidence_bytes: int

    @classmethod
    def of(cls, settings: BaseSettings) -> Self:
        if (repair := settings.get("VEXSPIDER_REPAIR", "propose")) not in REPAIR_MODES:
            raise VexspiderError(f"VEXSPIDER_REPAIR is {repair!r}, and must be one of {', '.join(REPAIR_MODES)}")
        if not (cap := str(settings.get("VEXSPIDER_EVIDENCE_BYTES", CAP))).isdecimal():
            raise VexspiderError(f"VEXSPIDER_EVIDENCE_BYTES is {cap!r}, and must be a whole number")
        try:
            stop_broken = settings.getbool("VEXSPIDER_STOP_BROKEN", True)
        except ValueError as error:
            raise VexspiderError("VEXSPIDER_STOP_BROKEN must be 0 or 1") from error
        alerts = settings.get("VEXSPIDER_ALERTS", os.environ.get("VEXSPIDER_ALERTS", ""))
        state = state_folder(settings.get("VEXSPIDER_STATE"))
        return cls(
            state=state,
            history=history_place(settings.get("VEXSPIDER_HISTORY"), state),
            alerts=alerts.split() if isinstance(alerts, str) else list(alerts),
            stop_broken=stop_broken,
            repair=repair,
            evidence_bytes=int(cap),
        )
