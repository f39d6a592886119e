"""Filling in a search form, as a browser would send it."""

import codecs
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

from lxml import etree, html

from vexspider.errors import PageError

_TYPED = ("text", "search")


class Submission(NamedTuple):
    url: str
    body: str | None
    """None for GET."""


def submission(url: str, page: str, encoding: str, field: str, query: str, *, renamed: bool = True) -> Submission:
    """With `renamed`, the page's only search box stands in for a `field` that it no longer has."""
    try:
        root = html.document_fromstring(page.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    except etree.ParserError as error:
        raise PageError(f"{url} has no search form: the page is empty") from error
    boxes = [box for box in root.xpath("//form//input[@name][not(@disabled)]") if box.type in _TYPED]
    chosen = [box for box in boxes if box.name == field] or (_search_boxes(boxes) if renamed else [])
    if not chosen:
        names = ", ".join(dict.fromkeys(box.name for box in boxes)) or "none"
        raise PageError(f"{url} has no form with a text input named {field!r}; its text inputs are: {names}")
    box, form = chosen[0], _form_of(chosen[0])
    box.value = ""
    values = [(name, query if name == box.name else value) for name, value in form.form_values()]
    buttons = [each for each in form.xpath(".//input[@type] | .//button") if _submits(each)]
    values += [(button.get("name"), button.get("value", "")) for button in buttons[:1] if button.get("name")]
    data = urlencode(values, encoding=_encoding(form.get("accept-charset", ""), encoding), errors="xmlcharrefreplace")
    try:
        base = urljoin(url, next(iter(root.xpath("//base/@href")), ""))
        action = urlsplit(urljoin(base, form.get("action", "").strip() or url))._replace(fragment="")
    except ValueError as error:
        raise PageError(f"the search form of {url} has no valid address: {error}") from error
    if action.scheme not in ("http", "https"):
        raise PageError(f"the search form of {url} is sent by script: use --query-url with the address of its results")
    if form.method == "POST":
        return Submission(action.geturl(), data)
    return Submission(action._replace(query=data).geturl(), None)


def _form_of(box: html.InputElement) -> html.FormElement:
    return next(box.iterancestors("form"))


def _submits(button: html.HtmlElement) -> bool:
    return bool(button.get("type", "submit").lower() == "submit")


def _search_boxes(boxes: list[html.InputElement]) -> list[html.InputElement]:
    """The one that says it is for searching, if there is just one. A query must never go to a newsletter or a login."""

    def says_so(box: html.InputElement) -> bool:
        form = _form_of(box)
        said = [*box.attrib.values(), *form.attrib.values(), form.text_content(), *form.xpath(".//input/@value")]
        return "search" in " ".join(said).lower() and all(each.type != "password" for each in form.iter("input"))

    found = list(filter(says_so, boxes))
    return found if len({box.name for box in found}) == 1 else []


def _encoding(accepted: str, of_the_page: str) -> str:
    for label in (*accepted.replace(",", " ").split(), of_the_page):
        try:
            name = codecs.lookup(label).name
            return "utf-8" if name.startswith(("utf-16", "utf-32")) or not "a".encode(name) else name
        except (LookupError, UnicodeError):  # Python has a codec named "undefined", which only raises
            continue
    return "utf-8"
