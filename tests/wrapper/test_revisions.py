import pytest

from tests.health.goods import PROFILES, WRAPPER
from vexspider.errors import WrapperError
from vexspider.wrapper.changes import changes
from vexspider.wrapper.model import FieldSpec, Layout, Options
from vexspider.wrapper.navigation import Control, Form, Links, Navigation, NextPage, Sitemap
from vexspider.wrapper.profile import Profile
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store

GRID = Layout(
    records=12, profiles={"title": PROFILES["title"], "price": Profile(labels={"now": 1}, kinds={"price": 1})}
)
SECOND = WRAPPER.model_copy(update={"layouts": [*WRAPPER.layouts, GRID]})
THIRD = WRAPPER.model_copy(update={"render": "live"})


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def revisions(store):
    revisions = Revisions(store, "shop")
    assert revisions.add(WRAPPER, "learned") is None
    return revisions


def test_a_revision_has_a_diff_in_words_and_in_lines(store, revisions):
    assert (revisions.add(SECOND, "repaired\nfrom a page"), store.load("shop")) == (2, SECOND)
    assert revisions.add(SECOND, "the same again") == 2
    assert [(r.number, r.note) for r in revisions.all()] == [(1, "the first version"), (2, "repaired from a page")]
    words, lines = revisions.diff_file(2).read_text("utf-8").split("\n\n")[1:]
    assert words.splitlines() == [
        "layout 1 is kept",
        "layout 2 is added, from a page of 12 records",
        "  title: looks as before",
        "  price: filled 80% → 100%; label none → now",
        "  cover: not shown",
    ]
    assert "\n+- records: 12\n" in lines
    assert "revisions" not in store.names()


def test_every_setting_is_told_in_words():
    way = Navigation(
        next=Control(text="More", action="click"),
        scroll=True,
        details={"url": "book"},
        form=Form(url="http://127.0.0.1/find", field="q"),
        keys=["title", "price"],
        next_page=NextPage(by="header"),
        sitemap=Sitemap(url="http://127.0.0.1/sitemap.xml"),
        follow=[Links(text="2024", pattern=r"/\d+")],
        newest_first=True,
        newest_only=True,
    )
    fields = WRAPPER.fields | {"price": FieldSpec(quantifier="*", parse="price"), "url": FieldSpec(type="link")}
    changed = {"viewport": (390, 800), "options": Options(grouping=0), "navigation": way, "fields": fields}
    new = WRAPPER.model_copy(update=changed)
    assert changes(WRAPPER, new) == [
        "viewport 1366 × 900 → 390 × 800",
        "grouping 0.5 → 0.0",
        "next page: none → the button “More”",
        "next page: none → the Link header",
        "the list is now scrolled for more records",
        "search form: none → the input q on http://127.0.0.1/find",
        "wrapper of the pages behind url: none → book",
        "keys: none → title, price",
        "sitemap: none → http://127.0.0.1/sitemap.xml",
        "links to follow: none → “2024”",
        "the list now has its newest records first",
        "the list now shows only its newest records",
        "field price: holds one value or none → a list or none",
        "field price: parse none → price",
        "field url is added",
        "layout 1 is kept",
    ]
    assert way.model_fields_set == set(Navigation.model_fields)


def test_a_rename_is_told_as_one():
    def renamed(mapping):
        return {"cost" if name == "price" else name: value for name, value in mapping.items()}

    layouts = [Layout(records=20, profiles=renamed(PROFILES))]
    new = WRAPPER.model_copy(update={"fields": renamed(WRAPPER.fields), "layouts": layouts})
    assert changes(WRAPPER, new) == ["field price is renamed to cost", "layout 1 is kept"]


def test_rolling_back_retraces_the_steps_and_any_revision_can_come_back(store, revisions):
    revisions.add(SECOND, "second")
    assert revisions.restore() == 1
    assert revisions.add(THIRD, "third") == 3
    assert (revisions.restore(), store.load("shop")) == (1, WRAPPER)
    with pytest.raises(WrapperError, match="none came before"):
        revisions.restore()
    with pytest.raises(WrapperError, match="no revision 9; it has 1, 2, 3"):
        revisions.restore(9)
    assert (revisions.restore(2), store.load("shop")) == (2, SECOND)


def test_an_edit_by_hand_is_kept_even_if_it_is_malformed(store, revisions):
    revisions.add(SECOND, "second")
    store.path("shop").write_text("# mine\nfields: [")
    assert (revisions.restore(), store.load("shop")) == (2, SECOND)
    assert (revisions.folder / "3.yaml").read_text() == "# mine\nfields: ["
    with pytest.raises(WrapperError, match=r"3\.yaml, line \d"):
        revisions.restore(3)
    assert store.load("shop") == SECOND


def test_a_wrapper_stays_as_it_is_if_its_revision_cannot_be_kept(store, revisions):
    (store.folder / "revisions").touch()
    with pytest.raises(WrapperError, match="cannot keep revisions"):
        revisions.add(SECOND, "second")
    assert store.load("shop") == WRAPPER


def test_a_bundled_wrapper_is_the_first_revision_of_its_copy(store):
    bundled, revisions = store.load("amazon_books"), Revisions(store, "amazon_books")
    assert revisions.add(WRAPPER, "mine") == 2
    assert (revisions.restore(), store.load("amazon_books")) == (1, bundled)
