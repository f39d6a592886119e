"""How each kind of element is shown: as renders have shown it, or as far as its tag and the rules tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from vexspider.layer.layer import STRUCK
from vexspider.plan.document import Attributes, HtmlDocument
from vexspider.plan.rules import Effect, Rules, inline_effects, is_inline
from vexspider.plan.steps import Steps

INVISIBLE = 128  # in place of a text's flags: it takes room, and is in no layer
MOST_KINDS = 20_000  # of one plan, which bounds its memory and its file

# The browser's own stylesheet, for the tags about which it has nothing else to say.
_INLINE = """a abbr acronym b bdi big br cite code data del dfn em font i img ins kbd label mark nobr s samp small span
strike strong sub sup time tt u var wbr"""
_BLOCKS = """address article aside blockquote center dd div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6 header
hr main nav ol p pre section ul"""
DISPLAYS = {
    **dict.fromkeys(_INLINE.split(), "inline"),
    **dict.fromkeys(_BLOCKS.split(), "block"),
    **{"li": "list-item", "table": "table", "tr": "table-row", "td": "table-cell", "th": "table-cell"},
    **{"tbody": "table-row-group", "thead": "table-header-group", "caption": "table-caption"},
}
BOLD = ("b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6")
ITALIC = ("i", "em", "cite", "dfn", "var", "address")
STRIKING = ("s", "del", "strike")
HIDING_ATTRIBUTES = ("hidden", "popover", "slot")


class Showing(NamedTuple):
    style: tuple[str, ...]
    """The values of `NEEDED_PROPERTIES`, in their order."""
    flags: int | None
    """`UNSEEN` and `STRUCK` of its texts, or `INVISIBLE`. None if it is not known how they are shown."""
    box: tuple[int, int, int, int]
    """From its parent's corner."""

    @property
    def is_inline(self) -> bool:
        return is_inline(self.style[0])


@dataclass(eq=False)
class Kind:
    """All the elements at the end of one path of steps from the root."""

    parent: "Kind | None"
    step: str
    is_seen: bool = False
    """A render has had one."""
    is_sure: bool = False
    showing: Showing | None = None
    """None if it is hidden."""
    children: dict[str, "Kind"] = field(default_factory=dict)
    names: frozenset[str] = frozenset()
    """Empty until a page has had one."""
    effects: frozenset[Effect] = frozenset()
    by_place: Sequence[str] = ()
    """Selectors that hide some elements of this kind. Those that they take are kinds of their own, beside it."""
    is_by_place: bool = False
    """It is one of those."""

    @cached_property
    def all_names(self) -> frozenset[str]:
        return self.names | self.parent.all_names if self.parent else self.names

    def see(self, showing: Showing | None) -> None:
        """A kind that has been shown in two ways is unsure for good."""
        old, was_seen = self.showing, self.is_seen
        if was_seen and old and showing:
            self.is_sure &= old.is_inline == showing.is_inline and len({old.flags, showing.flags} - {None}) < 2
            showing = showing._replace(flags=old.flags) if showing.flags is None else showing
        else:
            self.is_sure = not was_seen or (self.is_sure and old == showing)
        self.is_seen, self.showing = True, showing or (old if was_seen else None)


Pair = tuple[Kind, Kind, int]
"""The kinds of two texts in a row that no white space parts, and what else is between them."""


class Styles:
    def __init__(self, rules: Rules, steps: Steps) -> None:
        self.rules = rules
        self.top = Kind(None, "")
        self.joints: dict[Pair, str | None] = {}
        """What a reader puts between the two. None if that has varied."""
        self.by_step: dict[str, Showing] = {}
        self._steps = steps
        self._count = 0

    def kinds(self) -> Iterator[Kind]:
        """Each after its parent."""
        pending = [self.top]
        while pending:
            yield (kind := pending.pop())
            pending += kind.children.values()

    def kind_of(
        self, document: HtmlDocument, node: LexborNode, attributes: Attributes, parent: Kind, column: int
    ) -> Kind:
        step = self._steps.of(node.tag, attributes) + (f"@{column}" if column else "")
        kind = parent.children.get(step)
        if kind is None or not kind.names:
            kind = self._met(parent, step, node, attributes)
        if kind.by_place and (taken := [own for own in kind.by_place if document.matches(node, own) is not False]):
            kind = self._met(parent, f"{step}:{taken}", node, attributes, is_hiding=True)
            kind.is_by_place = True
            kind.is_sure &= all(document.matches(node, own) for own in taken)
        return kind

    def _met(
        self, parent: Kind, step: str, node: LexborNode, attributes: Attributes, *, is_hiding: bool = False
    ) -> Kind:
        if (kind := parent.children.get(step)) is None:
            kind = Kind(parent, step)
            if self._count < MOST_KINDS:
                parent.children[step] = kind
        if not kind.names:
            self._count += 1
            kind.names = _names(node.tag or "", attributes)
            rules = self.rules.taking(kind.names, parent.all_names)
            effects = {effect for rule in rules for effect in rule.effects if not (rule.by_place and effect == "hides")}
            effects |= inline_effects(style) if (style := attributes.get("style")) else set()
            is_hiding |= any(name in attributes for name in HIDING_ATTRIBUTES)
            kind.effects = frozenset[Effect](effects | ({"hides"} if is_hiding else set()))
            kind.by_place = [] if is_hiding else sorted({rule.by_place for rule in rules if rule.by_place})
        if not kind.is_seen:
            kind.showing = self._inferred(kind, node.tag or "", parent.showing)
            kind.is_sure = kind.showing is not None
        return kind

    def _inferred(self, kind: Kind, tag: str, around: Showing | None) -> Showing | None:
        """None unless it is surely shown, and surely in its line or on one of its own."""
        like = self.by_step.get(kind.step)
        if not around or "hides" in kind.effects or not (like or tag in DISPLAYS):
            return None
        is_ruled = tag not in DISPLAYS or not kind.effects.isdisjoint(("inline", "block"))
        display = like.style[0] if like and is_ruled else DISPLAYS[tag]
        ways = {is_inline(display), is_inline(DISPLAYS.get(tag, "inline"))}
        ways |= {effect == "inline" for effect in kind.effects if effect in ("inline", "block")}
        is_item = around.style[0].endswith(("flex", "grid"))  # which makes a block of any child
        if len(ways) > 1 and not is_item and not (like and kind.effects & {"inline", "block"} == {_way(like)}):
            return None
        flags = around.flags | STRUCK if around.flags is not None and tag in STRIKING else around.flags
        _, _, size, weight, slant, colour, _ = like.style if like else around.style
        weight, slant = "700" if tag in BOLD and not like else weight, "italic" if tag in ITALIC else slant
        style = "block" if is_item else display, "static", size, weight, slant, colour, "rgba(0, 0, 0, 0)"
        return Showing(style, flags, like.box if like else (0, 0, around.box[2], 16))


def _way(showing: Showing) -> Effect:
    return "inline" if showing.is_inline else "block"


def _names(tag: str, attributes: Attributes) -> frozenset[str]:
    classes = (f".{name}" for name in (attributes.get("class") or "").split())
    return frozenset([tag, f"#{attributes.get('id')}", *classes, *(f"[{name}" for name in attributes)])
