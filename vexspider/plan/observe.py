"""What a render teaches a plan's styles."""

from collections.abc import Container

from selectolax.lexbor import LexborNode

from vexspider.layer.checks import NEEDED_PROPERTIES
from vexspider.layer.layer import STRUCK, UNSEEN
from vexspider.layer.markup import OPAQUE, SKIPPED, token_text
from vexspider.plan.document import TEXT, HtmlDocument
from vexspider.plan.estimate import Estimate
from vexspider.plan.pairing import Pairing
from vexspider.plan.styles import INVISIBLE, Kind, Showing, Styles


def observe(
    styles: Styles, document: HtmlDocument, pairing: Pairing, wanted: Container[int], whole: Container[int]
) -> Estimate:
    """Note how the elements were shown that an estimate comes by, and how their texts were joined. Gives that one."""
    pending: list[tuple[list[LexborNode], Kind, bool]] = [([document.root], styles.top, False)]
    while pending:
        nodes, parent, is_whole = pending.pop()
        firsts: dict[Kind, tuple[int, int, int, int]] = {}
        for column, node in enumerate(nodes):
            kind = styles.kind_of(document, node, node.attributes, parent, column * ("tr" in parent.names))
            if showing := _showing(pairing, node):
                showing = styles.by_step[kind.step] = showing._replace(box=firsts.setdefault(kind, showing.box))
            kind.see(showing)
            if showing and node.tag not in OPAQUE and (is_whole or node.mem_id in wanted):
                children = [child for child in node.iter() if child.is_element_node and child.tag not in SKIPPED]
                pending.append((children, kind, is_whole or node.mem_id in whole))
    estimate = Estimate(document, styles, wanted, whole)
    for pair, node in estimate.pairs.values():
        if (joint := pairing.layer.joints.get(pairing.token_at.get(node.mem_id, -1))) is not None:
            styles.joints[pair] = joint if styles.joints.get(pair, joint) == joint else None
    return estimate


def _showing(pairing: Pairing, node: LexborNode) -> Showing | None:
    if (element := pairing.element_at.get(node.mem_id)) is None:
        return None
    layer = pairing.layer
    x, y, width, height = layer.element_boxes[element].tolist()
    left, top = layer.element_boxes[max(layer.parents[element], 0), :2].tolist()
    style = layer.style(element)
    return Showing(
        tuple(style[name] for name in NEEDED_PROPERTIES),
        _flags(pairing, node, element),
        (x - left, y - top, width, height),
    )


def _flags(pairing: Pairing, node: LexborNode, element: int) -> int | None:
    """Those of its own texts or, if it has none, those that all the texts in it have."""
    layer = pairing.layer
    texts = [
        child for child in node.iter(include_text=True) if child.tag == TEXT and token_text(child.text_content or "")
    ]
    if texts and node.tag not in OPAQUE:
        tokens = (pairing.token_at.get(each.mem_id) for each in texts)
        own = {INVISIBLE if token is None else layer.flags[token] & (UNSEEN | STRUCK) for token in tokens}
        if own == {INVISIBLE} and element in layer.owners[layer.token_start[element] : layer.token_end[element]]:
            return None  # unfolding has rewritten the text
        return own.pop() if len(own) == 1 else None
    inner = [layer.flags[token] for token in range(layer.token_start[element], layer.token_end[element])[:20]]
    if not inner or all(flags & UNSEEN for flags in inner):
        return None
    above = (layer.style(each).get("textDecorationLine", "") for each in layer.ancestors(element))
    return STRUCK * any("line-through" in line for line in above) if all(flags & STRUCK for flags in inner) else 0
