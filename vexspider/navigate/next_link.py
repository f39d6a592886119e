"""The next link of a page that was not rendered, known by the markup in which renders have found it."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from vexspider.navigate import words
from vexspider.navigate.control import Next
from vexspider.plan.document import HtmlDocument
from vexspider.wrapper.navigation import Control

MOST = 1000  # kinds of markup that are kept; a source that has more is rendered
_PRESSABLE = "a, button, input[type=submit i], input[type=button i], input[type=image i], [role=button], [role=link]"
_HIDING = ("class", "style", "hidden", "disabled", "aria-disabled", "aria-hidden", "rel")


class Unsure(Exception):
    """Only a render can tell."""


class NextLinkFinder:
    def __init__(self, control: Control) -> None:
        self._taught = words.plain_name(control.text)
        self._known: set[object] = set()
        self._astray: set[object] = set()
        """Markup that was like the control's, on a page where a render went another way."""

    def learn(self, document: HtmlDocument, found: Next | None, number: int | None) -> None:
        """`found` is what a render of the document gave, and `number` is the page's own in its pager."""
        for node, kind in self._candidates(document, found.number - 1 if found and found.number else number):
            right = found is not None and found.url is not None and self._address(document, node) == found.url
            if len(kinds := self._known if right else self._astray) < MOST:
                kinds.add(kind)

    def read(self, document: HtmlDocument, number: int | None) -> tuple[str, int | None] | None:
        """The next page's address and its number in the pager, or None on the last page."""
        candidates = list(self._candidates(document, number or 1))
        ways: dict[str | None, int | None] = {}
        for node, kind in candidates:
            if kind in self._known and kind not in self._astray:
                address = self._address(document, node)
                ways[address] = ways.get(address) or words.number_in(node.text())
        if len(ways) == 1 and (way := ways.popitem())[0] and (number or not way[1] or self._is_first(document)):
            return way[0], way[1]
        if candidates or not self._known or not self._taught or (not number and not self._is_first(document)):
            raise Unsure
        return None

    def _candidates(self, document: HtmlDocument, number: int | None) -> Iterator[tuple[LexborNode, object]]:
        """All that a render could take for the control, each with its kind of markup."""
        for node in document.tree.css(_PRESSABLE):
            text, attributes = node.text(), node.attributes
            if (own := words.number_in(text)) is not None:
                if number is not None and own == number + 1:
                    yield node, _kind(node, ())
                continue
            if number is not None and text.strip() in words.DOTS:
                yield node, _kind(node, words.DOTS)
                continue
            labels = [text, attributes.get("value") or ""]
            for inner in (node, *node.css("[aria-label], [title], [alt], span")):
                labels += [inner.attributes.get(name) or "" for name in words.NAMING_ATTRIBUTES]
                labels.append(inner.text() if inner.tag == "span" else "")
            names = {words.plain_name(each) for each in map(str.strip, labels) if 0 < len(each) <= words.LONGEST_NAME}
            if self._taught in names or "next" in words.relations(attributes) or any(map(words.onwardness, names)):
                yield node, _kind(node, tuple(sorted(names)))

    def _is_first(self, document: HtmlDocument) -> bool:
        """No link says 1 and leads away."""
        return not any(words.number_in(n.text()) == 1 and self._address(document, n) for n in document.tree.css("a"))

    def _address(self, document: HtmlDocument, node: LexborNode) -> str | None:
        href = node.attributes.get("href")
        return words.address_from(document.url, document.absolute(href)) if href else None


def _kind(node: LexborNode, names: tuple[str, ...]) -> object:
    steps = []
    above: LexborNode | None = node
    while above is not None and above.tag not in ("body", "html"):
        attributes = above.attributes
        steps.append((above.tag, *((name, attributes[name]) for name in _HIDING if name in attributes)))
        above = above.parent
    return names, *steps
