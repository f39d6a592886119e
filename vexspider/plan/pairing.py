"""Which node of a document each element and token of its layer is."""

from selectolax.lexbor import LexborNode

from vexspider.layer import Layer
from vexspider.layer.markup import token_text
from vexspider.plan.document import TEXT, HtmlDocument


class Pairing:
    """What lies in a frame or a shadow root, or where the two parsers disagree, has no node."""

    def __init__(self, document: HtmlDocument, layer: Layer) -> None:
        self.layer = layer
        self.elements: dict[int, LexborNode] = {}
        self.tokens: dict[int, LexborNode] = {}
        """An image's node is its element."""
        self.token_at: dict[int, int] = {}
        """By node. A text in a `<pre>` has a token for each line, and none of several stands for the whole node."""
        own: list[list[int]] = [[] for _ in layer.tags]
        for token in reversed(range(len(layer.texts))):
            if not layer.is_image(token):
                own[layer.owners[token]].append(token)
        pending = [(0, document.root)]
        while pending:
            element, node = pending.pop()
            self.elements[element] = node
            pending += self._pair_children(element, node, own[element])
        self.element_at = {node.mem_id: element for element, node in self.elements.items()}
        for token, owner in enumerate(layer.owners):
            if layer.is_image(token) and owner in self.elements:
                self.tokens[token] = self.elements[owner]

    def _pair_text(self, node: LexborNode, tokens: list[int]) -> None:
        """`tokens` are those of its element that are still to be paired, the last first."""
        content, texts = node.text_content or "", self.layer.texts
        if tokens and token_text(content) == texts[tokens[-1]]:
            self.token_at[node.mem_id] = tokens[-1]
            self.tokens[tokens.pop()] = node
            return
        lines = list(filter(None, map(token_text, content.split("\n")))) if tokens and not content.isspace() else []
        if lines and lines == [texts[token] for token in reversed(tokens[-len(lines) :])]:
            self.token_at[node.mem_id] = tokens[-1]
            del tokens[-len(lines) :]

    def _pair_children(self, element: int, node: LexborNode, tokens: list[int]) -> list[tuple[int, LexborNode]]:
        layer = self.layer
        closed = node.tag == "details" and "open" not in layer.attributes[element]
        children = []
        for child in node.iter(include_text=True):
            if child.tag == TEXT:
                self._pair_text(child, tokens)
            elif child.is_element_node and (not closed or child.tag == "summary"):
                children.append(child)
        places = ((child, layer.sibling_index[child]) for child in layer.children[element])
        return [
            (child, children[place])
            for child, place in places
            if place < len(children) and (children[place].tag or "").lower() == layer.tags[child].lower()
        ]
