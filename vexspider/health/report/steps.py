"""The next command to type for a wrapper, with what it is for."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from vexspider.health.history.series import Advice, Launch, Remedy, Series, SeriesState

_PURPOSES: dict[Remedy, str] = {
    "repair": "Repair it from the changed page",
    "label": "No repair was found, so teach it the page",
    "verify": "See what the page gives now",
}


@dataclass(frozen=True)
class Step:
    purpose: str
    command: str


@dataclass(frozen=True)
class Commands:
    """Writes commands that use the same places as the `health` command did. None stands for a default."""

    wrappers: Path | None = None
    state: Path | None = None
    history: str | None = None

    def after_trouble(self, state: SeriesState, start_url: str | None, *, changed: bool) -> list[Step]:
        """`changed` says that the wrapper is no longer the one that was crawled with."""
        series = state.series
        again = self._crawl(series, state.launch)
        if changed:
            return [Step("The wrapper has changed since, so crawl again", again)]
        url = series.arguments.get("url", None if series.arguments else start_url)
        if state.advice:
            steps = self._advised(series.wrapper, state.advice)
        else:
            steps = [self._on_page("verify", series.wrapper, url)] if url else []
        steps.append(Step("Then crawl again" if steps else "Crawl again, and see its log", again))
        if state.status in ("degraded", "empty"):
            steps.append(Step("Or, if this is the new normal", self._accept(series.wrapper)))
        return steps

    def after_removal(self, name: str) -> list[Step]:
        return [Step("Forget it", self._accept(name))]

    def first_crawl(self, name: str) -> list[Step]:
        return [Step("Crawl it", self._crawl(Series(name, {}), None))]

    def _advised(self, name: str, advice: Advice) -> list[Step]:
        if not advice.needs_a_pick:
            return [self._on_page(advice.remedy, name, advice.url)]
        return [
            self._on_page("repair", name, advice.url, "The repair is unsure, so see its readings and pick one"),
            self._on_page("label", name, advice.url, "Or see them on the page, and click one"),
        ]

    def _on_page(self, remedy: Remedy, name: str, url: str, purpose: str | None = None) -> Step:
        options = self._options("wrappers") if remedy == "verify" else self._options("wrappers", "state", "history")
        return Step(purpose or _PURPOSES[remedy], shlex.join(["vexspider", remedy, name, url, *options]))

    def _accept(self, name: str) -> str:
        return shlex.join(["vexspider", "health", name, "--accept", *self._options("wrappers", "state", "history")])

    def _crawl(self, series: Series, launch: Launch | None) -> str:
        arguments, named = dict(series.arguments), launch and launch.wrappers
        arguments.pop("vertical", None)  # `named` is that
        if spider := arguments.pop("spider", None):  # a project's own spider has that project's settings
            words, arguments = ["scrapy", "crawl", spider], arguments | ({"wrapper": named} if named else {})
            options = []
        else:
            words, options = ["vexspider", "crawl", named or series.wrapper], self._options("wrappers")
            for setting, value in (("VEXSPIDER_STATE", self.state), ("VEXSPIDER_HISTORY", self.history)):
                options += ["-s", f"{setting}={value}"] if value else []
        given = [word for name, value in arguments.items() for word in ("-a", f"{name}={value}")]
        return shlex.join([*words, *given, *options])

    def _options(self, *names: str) -> list[str]:
        return [word for name in names if (value := getattr(self, name)) for word in (f"--{name}", str(value))]
