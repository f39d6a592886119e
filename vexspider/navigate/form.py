"""Filling in a search form, and sending it as a browser does when Enter is pressed."""

import re
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from lxml import etree, html
from w3lib.encoding import resolve_encoding

from vexspider.errors import PageError
from vexspider.layer.addresses import output_encoding, resolve
from vexspider.navigate.batches import digest
from vexspider.navigate.entries import FormEntry, enabled_controls, entries_of, form_of, type_of

_TYPED = ("text", "search")
_IN_A_HEADER = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})


class Submission(NamedTuple):
    url: str
    body: bytes | None = None
    """None for GET."""
    content_type: str | None = None


def submission(url: str, page: str, encoding: str, field: str, query: str, *, renamed: bool = True) -> Submission:
    """With `renamed`, the page's only search box stands in for a `field` that it no longer has."""
    try:
        root = html.document_fromstring(page.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    except etree.ParserError as error:
        raise PageError(f"{url} has no search form: the page is empty") from error
    forms = {control: form for control in enabled_controls(root) if (form := form_of(control)) is not None}
    box = _box(url, forms, field, renamed)
    box.set("value", query)
    form = forms[box]
    controls = [control for control in forms if forms[control] is form]
    button = next((control for control in controls if type_of(control) in ("submit", "image")), None)

    def setting(name: str) -> str:
        own = form.get(name, "")
        return str(own if button is None else button.get(f"form{name}", own)).strip()

    base = resolve(url, next(iter(root.xpath("//base/@href")), ""), encoding) or url
    if not (target := resolve(base, setting("action") or url, encoding)):
        raise PageError(f"the search form of {url} has no valid address: {setting('action')!r}")
    action = urlsplit(target)._replace(fragment="")
    if action.scheme not in ("http", "https"):
        raise PageError(f"the search form of {url} is sent by script: use --query-url with the address of its results")
    accepted = map(resolve_encoding, form.get("accept-charset", "").replace(",", " ").split())
    charset = output_encoding(next(filter(None, accepted), encoding))
    entries = [_with_crlf(entry) for entry in entries_of(controls, button, charset)]
    if setting("method").lower() != "post":
        return Submission(action._replace(query=_urlencoded(entries, charset)).geturl())
    body, content_type = _body(entries, setting("enctype").lower(), charset)
    return Submission(action.geturl(), body.encode(charset, "xmlcharrefreplace"), content_type)


def _box(url: str, forms: dict[html.HtmlElement, html.HtmlElement], field: str, renamed: bool) -> html.HtmlElement:
    boxes = [control for control in forms if control.get("name") and type_of(control) in _TYPED]
    chosen = [box for box in boxes if box.name == field]
    if not chosen and renamed:
        searching = [box for box in boxes if _is_for_searching(box, forms[box])]
        chosen = searching if len({box.name for box in searching}) == 1 else []
    if not chosen:
        names = ", ".join(dict.fromkeys(box.name for box in boxes)) or "none"
        raise PageError(f"{url} has no form with a text input named {field!r}; its text inputs are: {names}")
    return chosen[0]


def _is_for_searching(box: html.HtmlElement, form: html.HtmlElement) -> bool:
    """A query must never go to a newsletter or a login."""
    said = [*box.attrib.values(), *form.attrib.values(), form.text_content(), *form.xpath(".//input/@value")]
    return "search" in " ".join(said).lower() and all(type_of(each) != "password" for each in form.iter("input"))


def _with_crlf(entry: FormEntry) -> FormEntry:
    name, value = (re.sub(r"\r\n?|\n", "\r\n", text) for text in (entry.name, entry.value))
    return FormEntry(name, value, entry.is_file)


def _urlencoded(entries: list[FormEntry], charset: str) -> str:
    pairs = [(entry.name, entry.value) for entry in entries]
    return urlencode(pairs, safe="*", encoding=charset, errors="xmlcharrefreplace").replace("~", "%7E")


def _body(entries: list[FormEntry], enctype: str, charset: str) -> tuple[str, str]:
    """A POST's body, and its Content-Type."""
    if enctype == "text/plain":
        return "".join(f"{entry.name}={entry.value}\r\n" for entry in entries), enctype
    if enctype != "multipart/form-data":
        return _urlencoded(entries, charset), "application/x-www-form-urlencoded"
    # The same form gives the same body, so that the HTTP cache and a resumed crawl know the request again.
    boundary = digest(entries)
    parts = []
    for name, value, is_file in entries:
        file = '; filename=""\r\nContent-Type: application/octet-stream' if is_file else ""
        disposition = f'Content-Disposition: form-data; name="{name.translate(_IN_A_HEADER)}"{file}'
        parts.append(f"--{boundary}\r\n{disposition}\r\n\r\n{value}\r\n")
    return f"{''.join(parts)}--{boundary}--\r\n", f"{enctype}; boundary={boundary}"
