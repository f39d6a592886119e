"""Plans from one crawl to the next. `Source.visit` compares every answer with the page's render."""

import os
import subprocess
import sys
import time

import pytest

from tests.plan import pages
from tests.site import Reply
from vexspider.plan import compiler
from vexspider.plan.compiler import Render

FIELDS = pages.example("name", "maker", "price")
STATES = [("new", "first"), ("sold", "last"), ("held", "only")]


@pytest.fixture
def shop(source):
    shop = source(pages.detail(0), FIELDS)
    shop.compile(pages.detail)
    shop.next_night()
    return shop


@pytest.mark.parametrize("page", [pages.cards, pages.table, pages.runs, pages.detail, pages.sections])
def test_the_second_night_renders_nothing(source, page):
    shop = source(page(0), FIELDS)
    shop.compile(page)
    shop.next_night()
    assert [shop.visit(page(number)) for number in (20, 21)] == [None, None]


@pytest.mark.parametrize("damage", [lambda text: text[:-9], lambda text: text.replace("block", "inline"), lambda _: ""])
def test_a_damaged_file_costs_only_renders(shop, damage):
    [file] = shop.state.glob("plans/*")
    file.write_text(damage(file.read_text()))
    assert shop.compile(pages.detail)[0] == "no_plan"
    shop.next_night()
    assert shop.visit(pages.detail(30)) is None


def test_a_folder_that_cannot_be_written_costs_only_renders(source, tmp_path):
    (tmp_path / "plans").write_text("not a folder")
    shop = source(pages.detail(0), FIELDS)
    shop.compile(pages.detail)
    shop.next_night()
    assert shop.visit(pages.detail(30)) == "no_plan"


def test_a_changed_wrapper_has_plans_of_its_own(shop):
    price = shop.wrapper.fields["price"].model_copy(update={"parse": "price"})
    shop.wrapper = shop.wrapper.model_copy(update={"fields": shop.wrapper.fields | {"price": price}})
    shop.next_night()
    assert shop.visit(pages.detail(30)) == "no_plan"


def test_a_stylesheet_that_has_changed_at_its_address_voids_the_plan(source, site):
    site.put("/kept.css", Reply("dd { color: red }", content_type="text/css"))

    def page(number):
        return pages.detail(number).replace("<style>", "<link rel=stylesheet href=/kept.css><style>")

    shop = source(page(0), FIELDS)
    shop.compile(page)
    shop.next_night(lambda _: "dd { display: none }")
    assert shop.attempt(page(30)).reason == "no_plan"


def test_a_sample_is_due_after_a_week(shop, monkeypatch):
    later = time.time() + 7 * 86400
    monkeypatch.setattr(compiler.time, "time", lambda: later)
    assert [shop.visit(pages.detail(number)) for number in (30, 31)] == ["sample", None]


def test_pages_count_towards_a_sample_across_crawls(shop, monkeypatch):
    monkeypatch.setattr(compiler, "LONGEST_GAP", 4)
    reasons = []
    for night in range(3):
        reasons.append(shop.visit(pages.detail(30 + night)))
        shop.next_night()
    assert reasons == [None, None, "sample"]


def test_a_sample_that_disagrees_names_the_pages_of_earlier_nights_and_the_plan_stays_dropped(shop, monkeypatch):
    monkeypatch.setattr(compiler, "LONGEST_GAP", 0)
    attempt = shop.attempt(pages.detail(30))
    mismatch = shop.compiler.check(attempt, Render(None, [], True, None, True))
    assert (mismatch.difference, mismatch.addresses) == ("it read 1 records, and the render 0", [shop.url] * 2)
    shop.next_night()
    assert shop.visit(pages.detail(31)) == "dropped"


def test_a_sample_whose_render_has_the_same_record_and_misses_a_field_drops_nothing(shop, monkeypatch):
    monkeypatch.setattr(compiler, "LONGEST_GAP", 0)
    attempt = shop.attempt(pages.detail(30))
    assert not shop.compiler.check(attempt, Render(None, attempt.records, False, None, True, only_lacks=True))
    assert shop.attempt(pages.detail(31)).reason == "sample"


def test_another_process_knows_an_element_by_the_same_step():
    """Each Python process orders its sets in its own way."""
    css = "".join(
        f"[data-state={state}] {{ display: none }} .go:{place}-child {{ opacity: 0 }}" for state, place in STATES
    )
    script = f"""from vexspider.plan.document import HtmlDocument
from vexspider.plan.rules import Rules
from vexspider.plan.steps import Steps
from vexspider.plan.styles import Styles
styles = Styles(Rules.of([css := {css + "p:only-child { opacity: 0 }"!r}]), Steps.for_styles([css]))
node = (document := HtmlDocument("http://127.0.0.1/", "<p class=go data-state=sold>")).tree.css_first("p")
print(styles.kind_of(document, node, node.attributes, styles.top, 0).step)"""
    steps = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "127"
    }
    assert len(steps) == 1
