"""Labelling a corpus's examples by clicks in a real browser, against `learn` with their example.json.

The records must be equal, and each source's clicks must be answered within a second, as a median. It also counts
the clicks from the suggestion that the labeller opens with: one for each field of `learn`'s that no suggested column
has the values of, and one to save.
"""

import argparse
import sys
import tempfile
from contextlib import AsyncExitStack, ExitStack, suppress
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
from vexspider.errors import ExampleError
from vexspider.extract.records import Record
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
FEW_CLICKS = 5
ANSWER = 1000  # milliseconds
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
    updates: list[float]
    unsuggested: int
    """Fields whose values no suggested column has."""
    extra: int
    """Suggested columns that are no field."""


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
            hand.wait_for_review()
            found = session.now.table.column(name) if number and session.now.table else []
            if not any(c.piece.overlaps(place.piece) and c.value == value_at(snapshot.page, place) for c in found):
                ticks += set_list(name) if number else 0
                if point_at(hand, snapshot, place):
                    hand.call_it(name)
                    clicks += 1
    return clicks, ticks + sum(map(set_list, seed))


def compared_with_suggestion(session: Session, background: Background, records: list[Record]) -> tuple[int, int]:
    """How many of the records' columns it lacks, and how many others it has. It is undone again."""

    def columns(own: list[Record]) -> list[list[object]]:
        return [[record[name] for record in own] for name in next(iter(own), ())]

    with suppress(ExampleError):
        background.run(session.suggest())
    background.run(session.complete())
    wanted, offered = columns(records), columns(session.now.reading.records if session.now.reading else [])
    background.run(session.undo())
    return sum(each not in offered for each in wanted), sum(each not in wanted for each in offered)


def measure(folder: Path, browser: Browser, background: Background, renderer: Renderer) -> Result:
    with ExitStack() as stack:
        url = f"{_serve(folder, stack)}/{loads((folder / 'source.json').read_text())['pages'][0]['name']}.html"
        [example] = load_examples(folder / "example.json", {})
        lesson = background.run(teach(renderer, draft(), url, [example]))
        store = Store(stack.enter_context(tempfile.TemporaryDirectory()))
        session, server = Session(renderer, store, "source", lambda _: ""), AsyncExitStack()
        background.run(session.start(draft(start_url=url), url, None))
        lacking = compared_with_suggestion(session, background, lesson.reading.records)
        hand = Hand(browser, background.run(server.enter_async_context(serving(session))))
        stack.callback(lambda: background.run(server.aclose()))
        stack.callback(hand.page.close)
        if session.now.draft.snapshot.screenshots.cover:
            hand.press("Remove the dialog")
        hand.page.evaluate(STOPWATCH)
        clicks, ticks = label(
            hand, session, example, where_it_stands(session.now.draft.snapshot.page, example, lesson.wrapper)
        )
        previewed = hand.records
        updates = hand.page.evaluate("new Promise(done => setTimeout(() => done(steps), 200))")
        hand.press("Save")
        saved = store.find("source") and background.run(visit(renderer, store.load("source"), url)).reading.records
        is_equal = previewed == saved == lesson.reading.records
        return Result(len(previewed), is_equal, clicks, ticks, updates or [0], *lacking)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--all", action="store_true", help="every source that is not set aside")
    parser.add_argument("names", nargs="*", help=f"default: {SOURCES} sources, evenly spread")
    arguments = parser.parse_args()
    names = sorted(path.parent.name for path in arguments.corpus.glob("*/source.json"))
    names = [name for index, name in enumerate(names) if index % 3 != 1]  # the rest are set aside
    if not (
        names := arguments.names
        or (names if arguments.all else None)
        or names[:: max(len(names) // SOURCES, 1)][:SOURCES]
    ):
        raise SystemExit(f"{arguments.corpus} has no sources")
    background, renderer, results = Background(), Renderer(), []
    background.run(renderer.start())
    try:
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_chromium()) as browser:
            print(f"{'source':24} records equal clicks ticks unsuggested extra  answer ms: median, worst")
            for name in names:
                results.append(result := measure(arguments.corpus / name, browser, background, renderer))
                print(
                    f"{name:24} {result.records:7} {'yes' if result.equal else 'NO':>5} {result.clicks:6}",
                    f"{result.ticks:5} {result.unsuggested:11} {result.extra:5} ",
                    f"{median(result.updates):.0f}, {max(result.updates):.0f}",
                    flush=True,
                )
    finally:
        background.run(renderer.close())
        background.close()
    equal = sum(result.equal for result in results)
    updates = [update for result in results for update in result.updates]
    print(f"{equal} of {len(results)} sources give learn's records (target: all)")
    print(f"a click is answered in {median(updates):.0f} ms, as a median of {len(updates)} (target: {ANSWER})")
    lists = [result for result in results if result.records > 1]
    few = sum(result.unsuggested + 1 < FEW_CLICKS for result in lists)
    print(f"from the suggestion, {few} of {len(lists)} lists take under {FEW_CLICKS} clicks, extra columns left in")
    return int(equal < len(results) or any(median(result.updates) > ANSWER for result in results))


if __name__ == "__main__":
    sys.exit(main())
