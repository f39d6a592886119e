"""Each expected value is what the HTML standard has a browser send."""

import pytest

from vexspider.errors import PageError
from vexspider.navigate.form import submission

URL = "http://a.example/shop/"
SENT = [
    ("<input name=q><input name=t type=hidden value='a&b~*'>", "?q=tea&t=a%26b%7E*"),
    ("<button name=go value=1></button><input name=q><button name=other></button>", "?go=1&q=tea"),
    ("<input name=q><button type=button name=a></button><input type=reset name=b><input type=button name=c>", "?q=tea"),
    ("<input name=q><input type=submit name=go>", "?q=tea&go=Submit"),
    ("<input name=q><input type=image name=go><button name=other></button>", "?q=tea&go.x=0&go.y=0"),
    ("<INPUT TYPE=TEXT NAME=q><INPUT TYPE=SUBMIT NAME=go VALUE=Find>", "?q=tea&go=Find"),
    ("<input name=q><input name=a disabled><fieldset disabled><p><input name=b></fieldset>", "?q=tea"),
    ("<input name=q><fieldset disabled><legend><input name=a value=1></legend></fieldset>", "?q=tea&a=1"),
    ("<input name=q><input type=checkbox name=a><input type=checkbox name=b checked>", "?q=tea&b=on"),
    ("<input name=q><input type=radio name=a value=1 checked><input type=radio name=a value=2 checked>", "?q=tea&a=2"),
    ("<input name=q><select name=a><option disabled>x<option> y  z <option>w</select>", "?q=tea&a=y+z"),
    ("<input name=q><select name=a><option disabled selected>x<option>y</select>", "?q=tea"),
    ("<input name=q><select name=a multiple><option selected>x<option>y<option selected>z</select>", "?q=tea&a=x&a=z"),
    ("<input name=q><textarea name=a>\nx\ny</textarea><input type=file name=b>", "?q=tea&a=x%0D%0Ay&b="),
    ("<input name=q><input name=q type=hidden value=1><input name=a form=none>", "?q=tea&q=1"),
    ("<input name=q></form><input name=a value=1 form=f>", "?q=tea&a=1"),
    ("<input name=q><input type=hidden name=_charset_>", "?q=tea&_charset_=windows-1251"),
    ("<input name=q><button formaction='all?old=1#top'></button>", "all?q=tea"),
]
POSTED = [
    (
        "<input name=q><button formmethod=POST formaction='?in=чай'></button>",
        ("?in=%F7%E0%E9", b"q=tea", "application/x-www-form-urlencoded"),
    ),
    (
        "<input name=q><input name=a value=чай><button formmethod=post formenctype=text/plain></button>",
        ("", "q=tea\r\na=чай\r\n".encode("cp1251"), "text/plain"),
    ),
]


@pytest.mark.parametrize(("controls", "address"), SENT)
def test_a_form_sends_what_a_browser_would(controls, address):
    assert submission(URL, f"<form id=f>{controls}", "cp1251", "q", "tea") == (URL + address, None, None)


@pytest.mark.parametrize(("controls", "expected"), POSTED)
def test_its_button_may_say_how_it_is_posted(controls, expected):
    assert submission(URL, f"<form id=f>{controls}", "cp1251", "q", "tea") == (URL + expected[0], *expected[1:])


def test_a_form_may_be_posted_in_parts():
    sent = submission(URL, "<form method=post enctype=multipart/form-data><input name='q\"'>", "cp1251", 'q"', "чай")
    boundary = sent.content_type.removeprefix("multipart/form-data; boundary=")
    part = 'Content-Disposition: form-data; name="q%22"\r\n\r\nчай'
    assert sent.body == f"--{boundary}\r\n{part}\r\n--{boundary}--\r\n".encode("cp1251")


@pytest.mark.parametrize(
    ("accepted", "page", "query"),
    [
        ("", "cp1252", "%E9+%26+%26%2333590%3B"),
        ("UNKNOWN undefined", "cp1252", "%E9+%26+%26%2333590%3B"),
        ("UNKNOWN utf-8", "cp1252", "%C3%A9+%26+%E8%8C%B6"),
        ("", "utf-16-le", "%C3%A9+%26+%E8%8C%B6"),
    ],
)
def test_a_form_is_sent_in_the_encoding_that_it_accepts_or_in_its_page_s(accepted, page, query):
    form = f"<form accept-charset='{accepted}'><input name=q>"
    assert submission(URL, form, page, "q", "é & 茶").url == f"{URL}?q={query}"


@pytest.mark.parametrize(
    "form",
    [
        "<form><input name=mail><button>Join</button></form>",
        "<FORM>Log in to search <INPUT NAME=mail><INPUT TYPE=PASSWORD NAME=word></FORM>",
    ],
)
def test_a_query_never_goes_to_a_newsletter_or_a_login(form):
    with pytest.raises(PageError, match="its text inputs are: mail"):
        submission(URL, form, "utf-8", "q", "tea")
