import pytest

from tests.health.goods import PROFILES, WRAPPER
from vexspider.errors import WrapperError
from vexspider.wrapper.model import Layout, Profile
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
