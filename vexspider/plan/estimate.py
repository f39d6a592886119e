"""A page's layer with no browser: its markup, shown as the plan's styles say. Boxes are only about right."""

from collections.abc import Container
from functools import cached_property
from typing import Any

from selectolax.lexbor import LexborNode

from vexspider.layer import Layer
from vexspider.layer.checks import NEEDED_PROPERTIES
from vexspider.layer.joints import could_be_cents
from vexspider.layer.layer import BREAK, IMAGE, SPACE, UNSEEN, VERSION
from vexspider.layer.markup import LONGEST_ATTRIBUTE, OPAQUE, visible
from vexspider.plan.document import PASSED, TEXT, Attributes, HtmlDocument, image_address
from vexspider.plan.refusal import Refusal
from vexspider.plan.styles import INVISIBLE, Kind, Pair, Showing, Styles

GAP = "[a part of the page that is left out, and that is too long to be a label]"
GAP_TAG = "vexspider-gap"
FRAMES = ("iframe", "frame")
ROOM, CENTS = 32, 64  # more bits for what is between two texts
CLOSED = frozenset([*OPAQUE, *FRAMES])
_LISTS = """tags attributes parents siblingIndex elementEnd tokenStart tokenEnd elementBoxes styleIndex hrefs
texts owners links flags tokenBoxes"""


class EstimatedLayer(Layer):
    def __init__(self, raw: dict[str, Any], joints: dict[int, str]) -> None:
        super().__init__(raw)
        self._known_joints = joints

    @cached_property
    def joints(self) -> dict[int, str]:
        return self._known_joints


class Estimate:
    """Only the `wanted` elements are entered, unless they are `whole`. A gap stands for the text of the others."""

    def __init__(self, document: HtmlDocument, styles: Styles, wanted: Container[int], whole: Container[int]) -> None:
        self._document, self._styles, self._wanted, self._whole = document, styles, wanted, whole
        self._raw: dict[str, Any] = {key: [] for key in _LISTS.split()}
        self._style_numbers: dict[tuple[str, ...], int] = {}
        self._joints: dict[int, str] = {}
        self._between = BREAK
        self._previous: tuple[Kind, str] | None = None
        self.doubts: list[int] = []
        """The tokens that may be shown otherwise, or be joined otherwise to the one before."""
        self.pairs: dict[int, tuple[Pair, LexborNode]] = {}
        """By the token of their second text, each with its node."""
        self.written: dict[str, str] = {}
        """How the markup writes each address."""
        try:
            self._children([document.root], -1, styles.top, -1, (0, 0), is_whole=False)
        except RecursionError:
            raise Refusal("markup") from None
        if not self._raw["tags"] or self._raw["tags"][0] == GAP_TAG:
            raise Refusal("markup")

    @property
    def elements(self) -> int:
        return len(self._raw["tags"])

    def layer(self, *, with_data: bool, stored_only: bool) -> Layer:
        document = self._document
        raw = self._raw | {"version": VERSION, "url": document.url, "title": document.title, "status": 200}
        raw |= {"language": document.language, "scriptsPending": False, "asksPassword": document.asks_password}
        raw |= {"properties": NEEDED_PROPERTIES, "styles": list(self._style_numbers), "encoding": document.encoding}
        raw["storedOnly"] = stored_only
        if with_data:
            raw |= {"jsonLd": document.json_ld, "metas": document.metas, "markup": document.html}
        shown = ((token, self._styles.joints.get(pair)) for token, (pair, _) in self.pairs.items())
        return EstimatedLayer(raw, self._joints | {token: joint for token, joint in shown if joint is not None})

    def _children(
        self, nodes: Any, element: int, kind: Kind, link: int, corner: tuple[int, int], *, is_whole: bool
    ) -> None:
        place, column, in_row = -1, 0, "tr" in kind.names
        counts: dict[Kind, int] = {}
        for node in nodes:
            if (tag := node.tag) == TEXT:
                self._text(node, element, kind, link)
                continue
            place += tag not in ("-comment", None)
            if tag in PASSED:
                continue
            is_wanted = node.mem_id in self._wanted
            if not (is_whole or is_wanted) and self._raw["texts"][-1:] == [GAP]:
                column += in_row
                continue
            attributes = node.attributes
            own = self._styles.kind_of(self._document, node, attributes, kind, column)
            column += in_row
            if not own.is_sure and is_wanted:
                raise Refusal("markup")
            if own.is_sure and not own.showing:
                continue
            if own.showing and own.is_sure and (is_whole or is_wanted):
                counts[own] = nth = counts.get(own, -1) + 1
                box = _placed(own.showing, corner, nth)
                number = self._open(tag, attributes, element, place, own.showing.style, box)
                self._enter(node, attributes, number, own, link, is_whole=is_whole or node.mem_id in self._whole)
            elif is_whole or node.text(strip=True):
                self._gap(element, place, kind, is_doubt=not own.is_sure)

    def _open(self, tag: str, attributes: Attributes, parent: int, place: int, style: tuple[str, ...], box: Any) -> int:
        raw = self._raw
        raw["tags"].append(tag)
        kept = {name: value or "" for name, value in attributes.items() if len(value or "") <= LONGEST_ATTRIBUTE}
        kept.pop("style", None)
        raw["attributes"].append(kept)
        raw["parents"].append(parent)
        raw["siblingIndex"].append(place)
        raw["tokenStart"].append(len(raw["texts"]))
        raw["tokenEnd"].append(0)
        raw["elementEnd"].append(0)
        raw["styleIndex"].append(self._style_numbers.setdefault(style, len(self._style_numbers)))
        raw["elementBoxes"] += box
        return len(raw["tags"]) - 1

    def _close(self, element: int) -> None:
        raw = self._raw
        raw["tokenEnd"][element], raw["elementEnd"][element] = len(raw["texts"]), len(raw["tags"])

    def _enter(
        self, node: LexborNode, attributes: Attributes, element: int, kind: Kind, link: int, *, is_whole: bool
    ) -> None:
        raw, tag, showing = self._raw, node.tag, kind.showing
        assert showing
        before = self._between
        edge = BREAK if tag == "br" or not showing.is_inline else ROOM * ("spaces" in kind.effects or tag in CLOSED)
        self._between |= edge
        if tag == "a" and "href" in attributes and (href := self._address(attributes["href"] or "")):
            raw["hrefs"].append((link := element, href))
        is_visible = attributes and showing.flags != INVISIBLE
        if is_visible and (written := image_address(tag, attributes, node)) and (image := self._address(written)):
            self._token(image, IMAGE | (self._between & BREAK) | ((showing.flags or 0) & UNSEEN), element, link)
        if tag in FRAMES:
            self.doubts.append(len(raw["texts"]))
        elif tag not in CLOSED:
            x, y = raw["elementBoxes"][4 * element : 4 * element + 2]
            self._children(node.iter(include_text=True), element, kind, link, (x, y), is_whole=is_whole)
        self._between = before if (showing.flags or 0) & UNSEEN else self._between | edge
        self._close(element)

    def _address(self, written: str) -> str | None:
        if address := self._document.absolute(written):
            self.written[address] = written
        return address

    def _token(self, text: str, flags: int, element: int, link: int) -> None:
        raw = self._raw
        raw["texts"].append(text)
        raw["owners"].append(element)
        raw["links"].append(link)
        raw["flags"].append(flags)
        raw["tokenBoxes"] += raw["elementBoxes"][4 * element : 4 * element + 4]

    def _text(self, node: LexborNode, element: int, kind: Kind, link: int) -> None:
        """In a `<pre>`, each line is a text of its own."""
        content = node.text_content or ""
        for number, line in enumerate(content.split("\n") if "pre" in kind.all_names else [content]):
            self._between |= (SPACE | BREAK) * bool(number)
            self._line(node, line, element, kind, link)

    def _line(self, node: LexborNode, line: str, element: int, kind: Kind, link: int) -> None:
        if not (spaced := visible(line)):
            return
        self._between |= SPACE * spaced[0].isspace()
        if not (text := " ".join(spaced.split())):
            return
        assert kind.showing
        token, flags = len(self._raw["texts"]), kind.showing.flags
        if flags == INVISIBLE:
            return
        if flags is None:
            self.doubts.append(token)
        if flags and flags & UNSEEN:
            self._token(text, flags, element, link)
            return
        self._token(text, (flags or 0) | (self._between & (SPACE | BREAK)), element, link)
        self._joints[token] = self._joint(node, kind, text, token) if self._previous else ""
        self._previous, self._between = (kind, text), SPACE * spaced[-1].isspace()

    def _joint(self, node: LexborNode, kind: Kind, text: str, token: int) -> str:
        """The usual one. `layer` takes that of the renders, where they have shown one."""
        assert self._previous
        (before, last), between = self._previous, self._between
        is_cents = could_be_cents(last, text)
        if between & SPACE and not is_cents:
            return " "
        pair = before, kind, between | CENTS * is_cents
        self.pairs[token] = pair, node
        usual = " " if between & (SPACE | BREAK) else ""
        is_plain = not is_cents and (between & BREAK or not between & ROOM)
        joint = self._styles.joints.get(pair, usual if is_plain else None)
        if joint is None or (joint.strip() and not could_be_cents(last, text, joint)):
            self.doubts.append(token)
        return usual

    def _gap(self, parent: int, place: int, kind: Kind, *, is_doubt: bool) -> None:
        if not kind.showing:
            raise Refusal("markup")
        token, box = len(self._raw["texts"]), self._raw["elementBoxes"][4 * parent : 4 * parent + 4]
        element = self._open(GAP_TAG, {}, parent, place, ("block", *kind.showing.style[1:]), box)
        self._token(GAP, BREAK, element, -1)
        self._close(element)
        self._joints[token] = " " * bool(self._previous)
        self._previous, self._between = (kind, GAP), SPACE | BREAK
        self.doubts += [token] * is_doubt


def _placed(showing: Showing, corner: tuple[int, int], nth: int) -> tuple[int, int, int, int]:
    """Like siblings follow one another along their line, or down the page."""
    x, y, width, height = showing.box
    x, y = (x + nth * (width + 4), y) if showing.is_inline else (x, y + nth * height)
    return corner[0] + x, corner[1] + y, width, height
