"""What a form's controls send: "constructing the entry list" in the HTML standard, section 4.10.21.4."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from frostwork import resolve_label
from lxml.html import HtmlElement

_NOT_TEXT = (
    "hidden search tel url email password date month week time datetime-local number range color checkbox radio file"
    " submit image reset button"
)
_CONTROLS = "(//input | //button | //select | //textarea)[not(ancestor::template or ancestor::datalist)]"
# What lies in the first legend of a disabled fieldset is not disabled by it.
_DISABLED = (
    "boolean(@disabled or ancestor-or-self::*[parent::fieldset[@disabled]]"
    "[not(self::legend) or preceding-sibling::legend])"
)


class FormEntry(NamedTuple):
    name: str
    value: str
    is_file: bool = False


def type_of(control: HtmlElement) -> str:
    """As the DOM gives it: a missing or unknown type is the tag's default."""
    written = control.get("type", "").lower()
    if control.tag == "button":
        return written if written in ("reset", "button") else "submit"
    if control.tag == "input":
        return written if written in _NOT_TEXT.split() else "text"
    return str(control.tag)


def form_of(control: HtmlElement) -> HtmlElement | None:
    if (name := control.get("form")) is None:
        return next(control.iterancestors("form"), None)
    return next(iter(control.xpath("(//*[@id=$name])[1][self::form]", name=name)), None)


def enabled_controls(root: HtmlElement) -> list[HtmlElement]:
    return [control for control in root.xpath(_CONTROLS) if not control.xpath(_DISABLED)]


def entries_of(controls: list[HtmlElement], button: HtmlElement | None, encoding: str) -> Iterator[FormEntry]:
    """`controls` are those of one form, and `button` is the one that sends it."""
    checked = [control for control in controls if "checked" in control.attrib]
    radios = {control.get("name"): control for control in checked if type_of(control) == "radio"}
    for control in controls:
        kind, name = type_of(control), control.get("name", "")
        if kind == "image" and control is button:
            yield from (FormEntry(f"{name}.{axis}" if name else axis, "0") for axis in "xy")
        elif not name or kind in ("image", "reset", "button") or (kind == "submit" and control is not button):
            continue
        elif kind in ("checkbox", "radio"):
            if control is radios.get(name) if kind == "radio" else control in checked:
                yield FormEntry(name, control.get("value", "on"))
        elif kind == "select":
            yield from (FormEntry(name, value) for value in _selected(control))
        elif kind == "hidden" and name.lower() == "_charset_":
            yield FormEntry(name, resolve_label(encoding) or encoding)
        else:
            yield FormEntry(name, _value(control, kind), kind == "file")


def _value(control: HtmlElement, kind: str) -> str:
    if kind == "textarea":
        return re.sub(r"\A\r?\n", "", control.text_content())
    if kind == "submit":
        return str(control.get("value", "Submit" if control.tag == "input" else ""))
    value = "" if kind == "file" else str(control.get("value", ""))
    return value if kind == "hidden" else re.sub("[\r\n]", "", value)


def _selected(select: HtmlElement) -> Iterator[str]:
    enabled = select.xpath(".//option[not(@disabled or parent::optgroup[@disabled])]")
    chosen = select.xpath(".//option[@selected]")
    if "multiple" not in select.attrib:
        is_menu = select.get("size", "1").strip() in ("", "0", "1")
        chosen = chosen[-1:] or (enabled[:1] if is_menu else [])
    for option in chosen:
        if option in enabled:
            yield option.get("value", re.sub(r"[ \t\r\n\f]+", " ", option.text_content()).strip(" "))
