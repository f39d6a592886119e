"""Programs for a long text that has no element to itself: a range of like paragraphs."""

from collections import Counter
from collections.abc import Sequence

from vexspider.extract.propose.programs import run
from vexspider.learn.places import Place
from vexspider.learn.single.anchors import Anchors
from vexspider.learn.single.holdings import Holding, same_values
from vexspider.learn.single.priors import Candidate, program_features
from vexspider.page.model import Page
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.program import Program

MOST_COUNTED = 3  # like paragraphs among which the text may start


def range_candidates(page: Page, field: str, anchors: Anchors, place: Place, wanted: Sequence[str]) -> list[Candidate]:
    """None if the text is all that its element holds: that element is then the better rule."""
    layer = page.layer
    if not (shown := layer.shown_in(place.piece.start, place.piece.end)) or place.attribute:
        return []
    first, last = page.tokens_at(*(layer.text_start[shown[0]] + offset for offset in place.span))
    parent = page.common_ancestor(layer.owners[first], layer.owners[last])
    while parent and (layer.tags[parent] == "p" or page.is_inline(parent)):
        parent = layer.parents[parent]
    blocks = [child for child in layer.children[parent] if page.shown_count(child)]
    inside = [child for child in blocks if first < layer.token_end[child] and layer.token_start[child] <= last]
    if not inside or same_values([layer.element_text(parent)], wanted):
        return []
    tag = Counter(layer.tags[child] for child in inside).most_common(1)[0][0]
    paragraphs = [child for child in inside if layer.tags[child] == tag]
    own = {name for child in inside for name in anchors.names(child)}
    others = {name for e in blocks if e not in inside and layer.tags[e] == tag for name in anchors.names(e)[:1]}
    common = [name for name in anchors.names(paragraphs[-1]) if all(page.is_a(e, name) for e in paragraphs)]
    holding = Holding([page.element_piece(paragraphs[0])], Cut(), {})
    found = []
    for anchor, doubts in anchors.of(holding):
        for take in [*common[:1], tag] if not anchor.keys() & {"label", "follows", "link"} else ():
            base = Program(take=take, without=sorted(others - own), gather="range", headings=True)
            counted = (base.model_copy(update={**anchor, "nth": n + 1}) for n in range(MOST_COUNTED))
            right = [p for p in counted if (answer := run(page, p)) and same_values(answer.values, wanted)]
            found += [Candidate(p, 0, doubts | program_features(field, p)) for p in right[:1]]
    return found
