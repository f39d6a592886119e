"""A person at the labeller, in a browser window of a laptop's size."""

from concurrent.futures import ThreadPoolExecutor
from functools import wraps

from playwright.sync_api import Browser, Locator

LAPTOP = {"width": 1366, "height": 768}
# Playwright's blocking calls cannot share a thread with the event loop that other tests leave running.
THREAD = ThreadPoolExecutor(1)


def in_its_thread(test):
    return wraps(test)(lambda **fixtures: THREAD.submit(test, **fixtures).result())


class Hand:
    """Each method returns once the labeller has answered."""

    def __init__(self, browser: Browser, address: str, width: int = LAPTOP["width"]) -> None:
        self.page = browser.new_page(viewport=LAPTOP | {"width": width})
        self.faults: list[str] = []
        """Errors of the labeller's own scripts."""
        self.requests: list[str] = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address)
        self.wait()
        self._root = address.replace("?token=", "")

    def wait(self) -> None:
        self.page.wait_for_selector("body[aria-busy=false]")

    def wait_for_review(self) -> None:
        """Until all records, the doubts and the detail pages' fields are shown."""
        self.page.wait_for_selector("body[aria-busy=false][data-reviewed=true]")

    @property
    def notes(self) -> str:
        self.wait_for_review()
        return self.page.locator("#notes").inner_text()

    @property
    def fields(self) -> list[str]:
        return self.page.locator("#fields input.name").evaluate_all("inputs => inputs.map(input => input.value)")

    def column(self, name: str) -> list:
        return [record[name] for record in self.records]

    def is_asked(self, name: str) -> str:
        """The question that pressing a button brings up."""
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.question

    @property
    def question(self) -> str:
        return self.page.locator("#asking[open] #question").inner_text()

    def answer(self, name: str) -> None:
        self.page.locator("#asking").get_by_role("button", name=name, exact=True).click()
        self.wait()

    def ask(self, path: str):
        return self.page.request.get(f"{self._root}/{path}").json()

    @property
    def records(self) -> list[dict]:
        return [row["record"] for row in self.ask("view")["rows"]]

    @property
    def table(self) -> list[list[str]]:
        """The cells as they are shown, a list's values parted by a bar."""
        cell = "td => [...td.querySelectorAll('.cut')].map(value => value.textContent).join('|')"
        rows = f"rows => rows.map(row => [...row.querySelectorAll('td')].map({cell}))"
        return self.page.locator("tbody tr").evaluate_all(rows)

    @property
    def error(self) -> str:
        return self.page.locator("[role=alert]").text_content()

    def spot(self, text: str, nth: int = 0) -> Locator:
        return self.page.get_by_role("listbox").get_by_role("option", name=text, exact=True).nth(nth)

    def tip_over(self, text: str) -> str:
        self.spot(text).scroll_into_view_if_needed()
        self.page.evaluate("new Promise(requestAnimationFrame)")  # the scroll's event, which hides a tip, comes late
        self.spot(text).hover()
        return self.page.get_by_role("tooltip").inner_text()

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait()

    def label(self, text: str, name: str, nth: int = 0) -> None:
        self.spot(text, nth).click()
        self.call_it(name)

    def call_it(self, name: str) -> None:
        self.page.get_by_role("radio", checked=True).wait_for()
        self.page.get_by_label("Field name").fill(name)
        self.page.keyboard.press("Enter")
        self.wait()

    def drag(self, first: list[int], last: list[int]) -> None:
        """From the start of one box of the site's page to the end of another."""
        self.page.mouse.move(*self.point(first[0] + 1, first[1] + first[3] / 2))
        self.page.mouse.down()
        x, y = self.point(last[0] + last[2] - 1, last[1] + last[3] / 2, scroll=False)
        self.page.mouse.move(x + 8, y)  # a short word is a drag too
        self.page.mouse.move(x, y)
        self.page.mouse.up()

    def point(self, x: float, y: float, *, scroll: bool = True) -> list[float]:
        """Where in the window a point of the site's page is."""
        return self.page.evaluate(
            """([x, y, scroll]) => {
                const [scroller, stage] = ["scroller", "stage"].map(id => document.getElementById(id));
                const scale = stage.getBoundingClientRect().width / stage.offsetWidth;
                if (scroll) scroller.scrollTo(x * scale - 900, y * scale - 100);
                const {left, top} = stage.getBoundingClientRect();
                return [left + x * scale, top + y * scale];
            }""",
            [x, y, scroll],
        )

    def drag_over(self, text: str, part: str) -> None:
        words = next(spot["words"] for spot in self.ask("sheet")["spots"] if spot["name"] == text)
        start = words[0][0] + text.index(part)
        inside = [word[2:] for word in words if start <= word[0] < start + len(part)]
        self.drag(inside[0], inside[-1])

    def slide(self, name: str, value: float) -> None:
        self.page.get_by_role("slider", name=name).fill(f"{value:g}")
        self.wait()

    def go_to(self, address: str) -> None:
        self.page.get_by_label("Address of the page").fill(address)
        self.press("Try this address")
