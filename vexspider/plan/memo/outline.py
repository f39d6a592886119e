"""A list's page less its values: what two records have in common if the engine reads them alike."""

import re
from collections.abc import Container, Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from selectolax.lexbor import LexborNode

from vexspider.layer.markup import token_text
from vexspider.page.labels import LABEL_TAGS, LONGEST
from vexspider.page.notices import NO_RESULTS
from vexspider.page.values import kind_of, masked
from vexspider.plan.document import PASSED, TEXT, HtmlDocument
from vexspider.plan.estimate import CLOSED
from vexspider.plan.refusal import Refusal
from vexspider.plan.steps import CACHED, Steps
from vexspider.plan.styles import Kind, Styles
from vexspider.wrapper.model import Wrapper

WORDED_CUES = ("before", "after", "opens", "unit", "header")
STEADY = 0.5  # the share of the records from which a word beside a value is the template's
_DIGIT = re.compile(r"\d")
_COLON = re.compile(r"(?<!\d)[:：]")


@dataclass(eq=False, slots=True)
class Path:
    """The elements of one kind that the wrapper cannot tell apart either."""

    kind: Kind
    children: dict[Hashable, "Path"] = field(default_factory=dict)
    holds_records: bool = False


@dataclass(slots=True)
class Block:
    outline: list[Hashable] = field(default_factory=list)
    nodes: list[LexborNode] = field(default_factory=list)
    """Its elements and texts, in document order."""


def value_kind(text: str) -> str:
    if len(text) > LONGEST or not _DIGIT.search(text):
        return "text"
    return kind_of(_DIGIT.sub("9", text))  # with one digit for all, the answer is mostly cached


@lru_cache(64)
def _notices(text: str) -> tuple[str, ...]:
    return tuple(NO_RESULTS.findall(" ".join(text.casefold().split())))


class Outliner:
    """What it has learned of one plan's pages."""

    def __init__(self, wrapper: Wrapper, styles: Styles, steps: Steps) -> None:
        self.styles, self.steps, self.top = styles, steps, Path(styles.top)
        slots = [slot for layout in wrapper.layouts if layout.template for slot in layout.template.slots.values()]
        cues = (entry for slot in slots for cue in WORDED_CUES for entry in slot.cues.get(cue, {}).items())
        steady = " ".join(text for text, share in cues if share > STEADY)
        self._words = set(steady.replace(":", " ").split()) - {"9"}
        self.mark = lru_cache(CACHED)(self._mark)

    def _mark(self, written: str, owner: str | None) -> Hashable:
        """A label by its words, and any other text by its kind and the words at its ends that the wrapper goes by."""
        if not (text := token_text(written)):
            return written[:1].isspace()
        spaces = written[0].isspace(), written[-1].isspace()
        if owner in LABEL_TAGS or text[-1] in ":：":
            return spaces, masked(text[-LONGEST:])
        colon = _COLON.search(text, 0, LONGEST)
        words = masked(text).replace(":", " ").split()
        known = [word for word in (*words[:2], *words[2:][-1:]) if word in self._words]
        return spaces, value_kind(text), bool(colon), *known


class Walk:
    """One document as blocks, which are the children of what holds records, and the frame around them.

    Outside the blocks, only `wanted` elements are entered, and those within `whole` ones. Unless it is `learning`, a
    new path is refused.
    """

    def __init__(
        self, known: Outliner, document: HtmlDocument, wanted: Container[int], whole: Container[int], *, learning: bool
    ) -> None:
        self._known, self._document, self._wanted, self._whole = known, document, wanted, whole
        self._learning = learning
        self.blocks: list[Block] = []
        self.frame: set[Hashable] = set()
        self.entered: dict[int, Path] = {}
        """The frame's elements, by their nodes."""
        try:
            self._enter_frame(document.root, known.top)
        except RecursionError:
            raise Refusal from None

    def _path(self, node: LexborNode, tag: str, parent: Path, column: int) -> Path:
        steps, attributes = self._known.steps, node.attributes
        if not attributes:
            step: Hashable = tag
        elif len(attributes) == 1 and "class" in attributes:  # most elements, so they skip a call
            step = steps.classed(tag, attributes["class"])
        else:
            step = steps.of(tag, attributes)
        step = (step, column) if column else step
        if (path := parent.children.get(step)) and not path.kind.by_place:
            return path
        kind = self._known.styles.kind_of(self._document, node, attributes, parent.kind, column)
        step = (step, kind) if kind.is_by_place else step
        if step not in parent.children and not self._learning:
            raise Refusal
        return parent.children.setdefault(step, Path(kind))

    def _enter_frame(self, first: LexborNode | None, parent: Path, *, is_whole: bool = False) -> None:
        following, column, in_row = first, 0, "tr" in parent.kind.names
        while (node := following) is not None:
            following, tag = node.next, node.tag
            if tag == TEXT:
                if not (text := node.text_content or "").isspace():
                    self.frame.add((parent, self._known.mark(text, None), _notices(text)))
            elif tag not in PASSED:
                path = self._path(node, tag or "", parent, column)
                column += in_row
                if parent.holds_records:
                    self.blocks.append(block := Block([path], [node]))
                    self._enter_block(node, path, block)
                elif not path.kind.showing:
                    self.frame.add(path)
                elif is_whole or node.mem_id in self._wanted:
                    self.frame.add(self.entered.setdefault(node.mem_id, path))
                    self._enter_frame(node.first_child, path, is_whole=is_whole or node.mem_id in self._whole)
                else:
                    self.frame.add((path, () if self.blocks else _notices(node.text(separator=" "))))

    def _enter_block(self, element: LexborNode, parent: Path, block: Block) -> None:
        kind, outline, nodes = parent.kind, block.outline, block.nodes
        if not kind.is_sure:
            raise Refusal
        if not kind.showing or (own_tag := element.tag) in CLOSED:
            return
        following, column, in_row = element.first_child, 0, own_tag == "tr"
        while (node := following) is not None:
            following, tag = node.next, node.tag
            if tag == TEXT:
                outline += parent, self._known.mark(node.text_content or "", own_tag)
                nodes.append(node)
            elif tag not in PASSED:
                outline.append(path := self._path(node, tag or "", parent, column))
                nodes.append(node)
                column += in_row
                self._enter_block(node, path, block)
