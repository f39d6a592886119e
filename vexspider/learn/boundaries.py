"""The boundaries that an example's record may have, and the table that each gives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from vexspider.extract.align.cues import label_before, look_of
from vexspider.extract.goal import Goal
from vexspider.extract.propose.regions import child_at, children_of, runs
from vexspider.extract.propose.template import pivots_in, read_by, same_path, template_of
from vexspider.extract.table import Row, Table
from vexspider.learn.locate import RECORD_SIZE
from vexspider.learn.refine import same_record
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.model import Template

LEVELS = 12  # ancestors of the example that are tried as the record
GROUPS = 8  # containers like the example's in which runs are looked for
MOST_OF_PAGE = 0.6  # the share of a large page's tokens past which an element has no like


def tables_around(page: Page, row: Row, goal: Goal, shared: Sequence[str] = ()) -> Iterator[Table]:
    """A table for each boundary that the record may have: runs in its lowest common ancestor, that, or one above."""
    layer = page.layer
    pieces = [cell.piece for name, cells in row.items() if name not in shared for cell in cells]
    lowest = reduce(page.common_ancestor, (piece.element for piece in pieces))
    templates = [(lowest, template) for template in _run_templates(page, lowest, pieces, row, goal, shared)][::-1]
    for root in _boundaries(page, lowest):
        if not (layer.tags[root] in ("td", "th") and len(row) - len(shared) == 1):
            templates.append((root, template_of(page, [row], [Region.of(layer, root)], goal, shared=shared)))
    for root, template in templates:
        table = read_by(page, template, goal, same_path(page, root))
        if len(table.rows) > 1 and any(same_record(row, other) for other in table.rows):
            yield table


def _boundaries(page: Page, lowest: int) -> list[int]:
    """The elements from `lowest` up that may be the record, less those that are always all that their parent holds."""
    layer = page.layer
    roots = [root for root in layer.ancestors(lowest)[:LEVELS] if layer.tags[root] not in ("html", "body")]
    sizes = {root: layer.token_end[root] - layer.token_start[root] for root in roots}
    traits = [(values, Counter(values)) for values in (page.tag_paths, page.steps)]

    def is_wrapped(root: int) -> bool:
        parent = layer.parents[root]
        named = traits if "." in page.steps[root] else traits[:1]
        return sizes.get(parent) == sizes[root] and all(n[own[root]] <= n[own[parent]] for own, n in named)

    most = max(MOST_OF_PAGE * len(layer.texts), RECORD_SIZE)
    return [root for root in roots if sizes[root] <= most and not is_wrapped(root)]


def _run_templates(
    page: Page, container: int, pieces: Sequence[Piece], row: Row, goal: Goal, shared: Sequence[str]
) -> Iterator[Template]:
    children = children_of(page, container)
    starts = [piece.start for piece in pieces if piece.start < piece.end]
    if len(children) < 2 or not starts:
        return
    first, last = child_at(children, min(starts)), child_at(children, max(starts))
    tried, forms = set(), []
    for name, cells in sorted(row.items(), key=lambda entry: entry[1][0].piece.start):
        piece = cells[0].piece
        head = child_at(children, piece.start)
        if name in shared or goal.specs[name].many or piece.start == piece.end:
            continue
        [run] = runs(page, container, [piece.start], head - first)
        label = label_before(page, run, piece)
        form = piece.unit, page.path(container, piece.element), look_of(page, piece), label * label.endswith(":")
        if (form, goal.cuts[name]) in forms:  # as a wide row's cells are: it would find the same pivots again
            continue
        forms.append((form, goal.cuts[name]))
        template = template_of(page, [row], [run], goal.with_cuts({name: goal.cuts[name]}), pivot=name)
        heads = tuple(sorted({child_at(children, token) for token in pivots_in(page, template, goal, container)}))
        # The example may be alone in its group.
        groups = same_path(page, container)[:GROUPS] if len(heads) == 1 else ()
        repeats = len(heads) > 1 or any(len(pivots_in(page, template, goal, group)) > 1 for group in groups)
        if repeats and [other for other in heads if first <= other <= last] == [head] and heads not in tried:
            tried.add(heads)
            own = next(
                r
                for r in runs(page, container, [children[h].start for h in heads], head - first)
                if r.end > piece.start
            )
            yield template_of(page, [row], [own], goal, pivot=name, lead=head - first, shared=shared)
