"""Labelling a corpus's examples by clicks in a real browser, against `learn` with their example.json.

The records must be equal, and the update after a click must take less time than loading the page did.
"""

import argparse
import sys
import tempfile
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass
from json import loads
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.sources import _serve
from tests.labeller.hand import Hand
from vexspider.browser import Renderer
from vexspider.browser.blocking import Background
from vexspider.browser.chromium import find_chromium
from vexspider.labeller import Session, serving
from vexspider.labeller.choices import kind_at, span_on_page, value_at
from vexspider.labeller.snapshot import Snapshot
from vexspider.learn.example import Example, load_examples
from vexspider.learn.locate import Seed, locate, places_of
from vexspider.learn.places import Place
from vexspider.learn.seeds import likeliest
from vexspider.page.model import Page
from vexspider.reader.teaching import draft, teach
from vexspider.reader.visit import visit
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store

SOURCES = 10
# Notes how long each step keeps the labeller busy: from the click until its result is painted.
STOPWATCH = """() => {
    let started;
    window.steps = [];
    new MutationObserver(() => {
        if (document.body.ariaBusy === "true") return void (started = performance.now());
        const from = started;
        requestAnimationFrame(() => setTimeout(() => steps.push(performance.now() - from)));
    }).observe(document.body, {attributeFilter: ["aria-busy"]});
}"""


@dataclass(frozen=True)
class Result:
    records: int
    equal: bool
    """The preview, and the saved wrapper's reading of the page, are both `learn`'s records."""
    clicks: int
    ticks: int
    """How often the List box had to be changed."""
    load: float
    updates: list[float]


def where_it_stands(page: Page, example: Example, learned: Wrapper) -> Seed:
    """A value may be on the page twice. This is the record that `learn` took the example for."""
    row = likeliest(page, places_of(page, example, learned.fields), learned.fields, learned.options).row
    return max(
        locate(page, places_of(page, example, {})),
        key=lambda seed: sum(places[0].piece.overlaps(row[name][0].piece) for name, places in seed.items()),
    )


def point_at(hand: Hand, snapshot: Snapshot, place: Place) -> bool:
    """By a click if one offers the value, and else by a drag. False if the value is nowhere to be seen."""
    piece, span, value = place.piece, span_on_page(snapshot.page, place), value_at(snapshot.page, place)
    words = [word for spot in snapshot.spots for word in spot.words if span and span[0] < word[1] and word[0] < span[1]]
    inside = [spot for spot in snapshot.spots if snapshot.layer.contains(piece.element, spot.element)]
    for box in [word[2:] for word in words[:1]] or [spot.words[0][2:] if spot.words else spot.box for spot in inside]:
        hand.page.mouse.click(*hand.point(box[0] + box[2] / 2, box[1] + box[3] / 2))
        if choose(hand, place, value, whole=bool(span)):
            return True
    if words:
        hand.drag(words[0][2:], words[-1][2:])
    return bool(words) and choose(hand, place, value, whole=False)


def choose(hand: Hand, place: Place, value: str, *, whole: bool) -> bool:
    box, shown = hand.page.get_by_role("dialog"), hand.page.get_by_label("Value", exact=True)
    if box.is_visible():
        box.get_by_role("radio").or_(box.get_by_role("button", name="Close")).first.wait_for()
    for radio in box.get_by_role("radio").all():
        radio.check()
        offered = shown.input_value()
        if (kind_at(place) == "text") == shown.is_editable() and (offered == value or (not whole and value in offered)):
            if offered != value:
                shown.fill(value)
            return True
    hand.page.keyboard.press("Escape")
    return False


def label(hand: Hand, session: Session, example: Example, seed: Seed) -> tuple[int, int]:
    """Names each value that is not yet found, and sets the List box where its guess is wrong."""
    snapshot, clicks, ticks = session.now.draft.snapshot, 0, 0

    def set_list(name: str) -> int:
        box = hand.page.get_by_label(f"List of {name}", exact=True)
        if wrong := box.count() and box.is_checked() != example[name].many:
            box.click()
            hand.wait()
        return int(wrong)

    for name, places in seed.items():
        for number, place in enumerate(places):
            found = session.now.table.column(name) if number and session.now.table else []
            if not any(c.piece.overlaps(place.piece) and c.value == value_at(snapshot.page, place) for c in found):
                ticks += set_list(name) if number else 0
                if point_at(hand, snapshot, place):
                    hand.call_it(name)
                    clicks += 1
    return clicks, ticks + sum(map(set_list, seed))


def measure(folder: Path, browser: Browser, background: Background, renderer: Renderer) -> Result:
    with ExitStack() as stack:
        url = f"{_serve(folder, stack)}/{loads((folder / 'source.json').read_text())['pages'][0]['name']}.html"
        [example] = load_examples(folder / "example.json", {})
        lesson = background.run(teach(renderer, draft(), url, [example]))
        store = Store(stack.enter_context(tempfile.TemporaryDirectory()))
        session, server = Session(renderer, store, "source", lambda _: ""), AsyncExitStack()
        background.run(session.start(draft(start_url=url), url, None))
        hand = Hand(browser, background.run(server.enter_async_context(serving(session))))
        stack.callback(lambda: background.run(server.aclose()))
        stack.callback(hand.page.close)
        hand.page.evaluate(STOPWATCH)
        hand.go_to(url)
        clicks, ticks = label(
            hand, session, example, where_it_stands(session.now.draft.snapshot.page, example, lesson.wrapper)
        )
        previewed = hand.records
        load, *updates = hand.page.evaluate("new Promise(done => setTimeout(() => done(steps), 200))")
        hand.press("Save")
        saved = store.find("source") and background.run(visit(renderer, store.load("source"), url)).reading.records
        return Result(len(previewed), previewed == saved == lesson.reading.records, clicks, ticks, load, updates or [0])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("names", nargs="*", help=f"default: {SOURCES} sources, evenly spread")
    arguments = parser.parse_args()
    names = sorted(path.parent.name for path in arguments.corpus.glob("*/source.json"))
    names = [name for index, name in enumerate(names) if index % 3 != 1]  # the rest are set aside
    if not (names := arguments.names or names[:: max(len(names) // SOURCES, 1)][:SOURCES]):
        raise SystemExit(f"{arguments.corpus} has no sources")
    background, renderer, results = Background(), Renderer(), []
    background.run(renderer.start())
    try:
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_chromium()) as browser:
            print(f"{'source':24} records equal clicks ticks  load ms  update over load: median, worst")
            for name in names:
                results.append(result := measure(arguments.corpus / name, browser, background, renderer))
                print(
                    f"{name:24} {result.records:7} {'yes' if result.equal else 'NO':>5} {result.clicks:6}",
                    f"{result.ticks:5} {result.load:8.0f}  {median(result.updates) / result.load:.2f},",
                    f"{max(result.updates) / result.load:.2f}",
                    flush=True,
                )
    finally:
        background.run(renderer.close())
        background.close()
    equal = sum(result.equal for result in results)
    ratios = [update / result.load for result in results for update in result.updates]
    print(f"{equal} of {len(results)} sources give learn's records (target: all)")
    print(
        f"update over load: median {median(ratios):.2f}; under 1 in {sum(r < 1 for r in ratios)} of {len(ratios)} steps"
    )
    return int(equal < len(results) or any(median(result.updates) >= result.load for result in results))


if __name__ == "__main__":
    sys.exit(main())
