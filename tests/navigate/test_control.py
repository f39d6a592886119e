import pytest

from tests.navigate import pages
from vexspider.errors import ExampleError
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.navigate.control import control_saying, find_next
from vexspider.reader.reading import read
from vexspider.wrapper.model import Wrapper

PICTURES = "<img src=/a.png width=90 height=90>" * 3
ESSAY = "<p>" + "We have sold books by post for many years, and we pack each one with care. " * 3 + "</p>"


@pytest.mark.parametrize(
    ("pager", "after", "expected"),
    [
        ("<a href=?page=1>Previous</a> <a href=?page=3>Next</a>", "", "?page=3"),
        ("<a href=/x>«</a> <a href=/y>‹</a> <a href=/z>›</a> <a href=/last>»</a>", "", "/z"),
        ("<a href=/z aria-label='Next page'><svg width=9 height=9></svg></a>", "", "/z"),
        ("<a href=/y>Zurück</a> <a href=/z>Weiter</a>", "", "/z"),
        (pages.numbered(2, 4), "", "?page=3"),
        ("<button>Load more</button>", "", "click"),
        (pages.numbered(4, 4), "", None),
        (pages.numbered(4, 4) + " <a href=?page=5>...</a>", "", "?page=5"),
        ("<a href=?page=1>Previous</a> <a href=/page>Next</a>", "", None),
        ("<a href=?page=1>‹ Previous</a>", "", None),
        ("<a href=?page=1>Previous</a> <a href=?page=3 class=disabled>Next</a>", "", None),
        ("<a href=?page=1>Previous</a> <span>Next</span>", "", None),
        ("", f"<div><a href=/s1>‹</a>{PICTURES}<a href=/s2>Next ›</a></div>", None),
        ("", "<div class=carousel><button>Next</button></div>", None),
        ("", f"{ESSAY}<a href=/about>Next</a>", None),
        ("<a href=http://elsewhere.invalid/?page=2>Next</a>", "", None),
        ("<a href=file:///books.html>Next</a>", "", "click"),
    ],
)
def test_a_taught_control_is_found_again_and_nothing_else_is(books, control, render, pager, after, expected):
    layer = render(pages.page(pages.chunk(2), pager, "renamed", after))
    found = find_next(layer, read(books, layer).table, control("Next", pages.worded(1, 3)))
    assert (found and (found.url or "click").endswith(expected or "nothing")) == (expected and True), found


def test_a_record_that_says_next_is_not_the_control(books, control, render):
    layer = render(pages.page(pages.chunk(2)).replace(pages.BOOKS[9]["title"], "Next"))
    assert find_next(layer, read(books, layer).table, control("Next", pages.worded(1, 3))) is None


def test_a_pager_in_a_grids_last_row_is_no_record_and_is_clicked(render):
    rows = "".join(f"<tr><td>{book['title']}<td>{book['price']}" for book in pages.chunk(1))
    links = "".join(f"<td><a href='javascript:postBack({n})'>{n}</a>" for n in (2, 3))
    layer = render(
        f"<form><table><tr><th>Title<th>Price{rows}<tr><td colspan=2><table><tr><td>1{links}</table></table>"
    )
    reading = read(learn(Wrapper(), layer, examples_from(pages.BOOKS[0], {})), layer)
    assert (reading.records, control_saying(layer, reading.table, "2").action) == (pages.chunk(1), "click")


def test_a_wrong_text_is_refused_with_a_hint(control):
    with pytest.raises(ExampleError, match="did you mean 'Next ›'"):
        control("Previous", pages.worded(2, 3))
