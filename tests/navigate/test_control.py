import pytest

from tests.navigate import pages
from vexspider.errors import ExampleError, PageError
from vexspider.navigate.control import find_next
from vexspider.navigate.form import submission
from vexspider.reader.reading import read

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


def test_a_wrong_text_is_refused_with_a_hint(control):
    with pytest.raises(ExampleError, match="did you mean 'Next ›'"):
        control("Previous", pages.worded(2, 3))


def test_a_form_is_sent_in_its_page_s_encoding_and_never_to_a_newsletter():
    form = "<form action='/s?old=1#top'><input type=hidden name=t value='a&b'><input name=q><button name=go value=1>"
    sent = submission("http://a.example/", form, "cp1252", "q", "é & 茶")
    assert sent == ("http://a.example/s?t=a%26b&q=%E9+%26+%26%2333590%3B&go=1", None)
    with pytest.raises(PageError, match="its text inputs are: mail"):
        submission("http://a.example/", "<form><input name=mail><button>Join</button></form>", "utf-8", "q", "tea")


def test_the_types_of_a_form_s_inputs_may_be_in_capitals():
    form = "<FORM ACTION=/s><INPUT TYPE=TEXT NAME=q><INPUT TYPE=SUBMIT NAME=go VALUE=Find></FORM>"
    assert submission("http://a.example/", form, "utf-8", "q", "tea").url == "http://a.example/s?q=tea&go=Find"
    login = "<FORM>Log in to search <INPUT NAME=user><INPUT TYPE=PASSWORD NAME=word></FORM>"
    with pytest.raises(PageError, match="its text inputs are: user"):
        submission("http://a.example/", login, "utf-8", "q", "tea")


@pytest.mark.parametrize("charset", ["UNKNOWN", "undefined"])
def test_a_form_that_names_no_real_charset_is_sent_in_its_page_s(charset):
    form = f"<form accept-charset={charset}><input name=q></form>"
    assert submission("http://a.example/", form, "cp1252", "q", "é").url == "http://a.example/?q=%E9"
