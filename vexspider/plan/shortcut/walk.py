"""Walking a document by what a plan knows of it: down the paths that lead to records, and through each record."""

from collections.abc import Container, Hashable
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from vexspider.layer import markup
from vexspider.plan.document import PASSED, TEXT, HtmlDocument
from vexspider.plan.refusal import Refusal
from vexspider.plan.steps import Steps

OPAQUE = frozenset([*markup.OPAQUE, "iframe"])


class NodeKind:
    """All the nodes that lie at the end of one path of steps from the root."""

    __slots__ = ("children", "depth", "parent", "record", "runs", "shown", "spine", "step", "tag", "texts", "whole")

    def __init__(self, parent: "NodeKind | None", tag: str | None) -> None:
        self.parent = parent
        self.tag = tag
        self.depth: int = parent.depth + 1 if parent else 0
        self.children: dict[Hashable, NodeKind] = {}
        self.texts: tuple[NodeKind, ...] = () if tag == TEXT else (NodeKind(self, TEXT), NodeKind(self, TEXT))
        """The kinds of its own texts: with no space before them, and with one."""
        self.step = ""
        """Its name in a cut."""
        self.shown = False
        """A render has shown one. The inside of the others does not matter."""
        self.spine = False
        """It leads to something that is read or checked."""
        self.whole = False
        """All of its inside is read or checked."""
        self.record = False
        self.runs = False
        """Its children are records, several to each."""

    def child(self, step: Hashable, tag: str | None) -> "NodeKind":
        if step not in self.children:
            self.children[step] = NodeKind(self, tag)
        return self.children[step]


@dataclass(slots=True)
class Block:
    """The elements and texts of what may be a record, in document order; or those of the frame around the records."""

    root: NodeKind
    anchor: int = 0
    """How many of the frame's items come before it."""
    kinds: list[NodeKind] = field(default_factory=list)
    nodes: list[LexborNode] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    """Empty for an element."""

    def part(self, start: int, end: int) -> "Block":
        return Block(self.root, self.anchor, self.kinds[start:end], self.nodes[start:end], self.texts[start:end])


class Walk:
    """The blocks of one document, the frame first. A new kind of element is refused, unless the walk is learning."""

    def __init__(
        self,
        document: HtmlDocument,
        steps: Steps,
        top: NodeKind,
        *,
        shown: Container[int] | None = None,
    ) -> None:
        """`shown` holds the nodes that a render showed, and makes the walk learn."""
        self._steps = steps
        self._shown = shown
        self._spaced = False
        self._kinds = {document.root.mem_id: top}
        self.blocks = [Block(top)]
        self._document = document

    def run(self) -> list[Block]:
        root, frame = self._document.root, self.blocks[0]
        # What a rule can test of the root decides for the whole page, so the root is a step too.
        top = self._kinds[root.mem_id] = self._child(frame.root, root, 0)
        try:
            self._enter(root, top, frame, False)
        except RecursionError:
            raise Refusal from None
        return self.blocks

    def kind_of(self, node: LexborNode) -> NodeKind:
        """The kind of any element, whether or not the walk came by it."""
        pending = []
        top = self.blocks[0].root
        while (kind := self._kinds.get(node.mem_id)) is None:
            pending.append(node)
            assert node.parent
            node = node.parent
        if kind is top:
            kind = self._kinds[node.mem_id] = self._child(top, node, 0)
        for node in reversed(pending):
            kind = self._kinds[node.mem_id] = self._child(kind, node, _column(node) if kind.tag == "tr" else 0)
        return kind

    def _child(self, parent: NodeKind, node: LexborNode, column: int) -> NodeKind:
        step: Hashable = self._steps.of(node.tag, node.attributes)
        step = (step, column) if column else step
        if self._shown is not None:
            return parent.child(step, node.tag)
        if step not in parent.children:
            raise Refusal
        return parent.children[step]

    def _enter(self, element: LexborNode, parent: NodeKind, block: Block, whole: bool) -> None:
        step_of, classed, known, shown = self._steps.of, self._steps.classed, parent.children, self._shown
        in_row, column = parent.tag == "tr", 0
        following = element.first_child
        while (node := following) is not None:
            following, tag = node.next, node.tag
            if tag == TEXT:
                raw = node.text_content or ""
                if raw.isspace():
                    self._spaced = True
                    continue
                if not raw.isascii():
                    raw = markup.visible(raw)
                if text := " ".join(raw.split()):
                    block.kinds.append(parent.texts[self._spaced or raw[0].isspace()])
                    block.nodes.append(node)
                    block.texts.append(text)
                if raw:
                    self._spaced = raw[-1].isspace()
                continue
            if tag in PASSED:
                continue
            if not (attributes := node.attributes):
                step: Hashable = tag
            elif len(attributes) == 1 and "class" in attributes:  # most elements, so they skip a call
                step = classed(tag, attributes["class"])
            else:
                step = step_of(tag, attributes)
            if in_row:
                step = (step, column) if column else step
                column += 1
            if shown is not None:
                parent.child(step, tag).shown |= node.mem_id in shown
            if (kind := known.get(step)) is None:
                raise Refusal
            own = block
            if kind.record or kind.runs:
                own = Block(kind, len(self.blocks[0].kinds))
                self.blocks.append(own)
                self._kinds[node.mem_id] = kind
                self._spaced = False
            own.kinds.append(kind)
            own.nodes.append(node)
            own.texts.append("")
            if kind.shown and (whole or kind.spine) and tag not in OPAQUE:
                self._enter(node, kind, own, whole or kind.whole)


def _column(cell: LexborNode) -> int:
    column, node = 0, cell.prev
    while node:
        column += node.tag != TEXT and node.tag not in PASSED
        node = node.prev
    return column
