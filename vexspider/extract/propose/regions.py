"""Record boundaries (DeepDesign, section 4, steps 1 and 2): elements like a known record, or runs of siblings."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from vexspider.extract.propose.pqgram import pq_distance, pq_grams
from vexspider.page.model import Page
from vexspider.page.paths import step_distance
from vexspider.page.pieces import Region
from vexspider.page.titles import as_known
from vexspider.page.values import url_shape

SAME_PLACE = 4  # pixels by which the left edges, or the widths, of records in different containers may differ
SAME_COLUMN = 0.8  # the share of their widths that two records in one column of the page have in common
LONGEST_LINE = 6  # children before a run that may be on its first line
PLAIN_BLOCKS = ("p", "div", "blockquote")
SAME_STEP = 0.7  # step distance up to which two elements are the same thing in another state


def with_siblings(page: Page, elements: Iterable[int]) -> list[int]:
    """The elements and their siblings of the same tag, in document order, less those with nothing in them."""
    layer = page.layer
    kinds = {(layer.parents[element], layer.tags[element]) for element in elements}
    if (-1, layer.tags[0]) in kinds:
        return [0]
    found = (child for parent, tag in kinds for child in layer.children[parent] if layer.tags[child] == tag)
    return sorted(element for element in found if layer.token_start[element] < layer.token_end[element])


def with_plain_siblings(page: Page, elements: Sequence[int]) -> list[int]:
    """As `with_siblings`. Blocks that have no name are all of a kind, since an editor writes now one, now another."""
    parents = {page.layer.parents[element] for element in elements if page.steps[element] in PLAIN_BLOCKS}
    plain = (child for parent in parents for child in page.layer.children[parent] if page.steps[child] in PLAIN_BLOCKS)
    return sorted({*with_siblings(page, elements), *filter(page.shown_count, plain)})


def relatives(page: Page, record: int, tolerance: float) -> list[int]:
    """Elements in other containers that are built like a record and stand like it: a second table, but no carousel.

    Strips of look-alikes are small, and so are their cards. So cards of another width count only if they are larger
    and close by, as featured records are, or if the record is itself one of a few and they are many. In a section that
    only its id sets apart, they need not be built alike.
    """
    layer, steps = page.layer, page.steps
    parent = layer.parents[record]
    found: list[int] = []
    by_width: dict[int, list[int]] = defaultdict(list)
    for element in [e for e, tag in enumerate(layer.tags) if tag == layer.tags[record]]:
        if layer.parents[element] != parent and element:
            if step_distance(steps[element], steps[record]) > SAME_STEP and not _are_named_alike(page, element, record):
                continue
            if _stands_like(page, element, record):
                found.append(element)
            elif _are_named_alike(page, element, record) and "." in steps[record]:
                by_width[int(layer.element_boxes[element, 2]) // SAME_PLACE].append(element)
    most = max(by_width.values(), key=len, default=[])
    if len(most) > 3 * (len(found) + len(with_siblings(page, [record]))):
        found += most
    found = [element for element in found if not page.is_aside(element, record)]
    for element in {record, *found} - page.pq_grams.keys():
        page.pq_grams[element] = pq_grams(layer, [element])
    path, grams = page.path(0, record), page.pq_grams
    return [
        e for e in found if as_known(page, 0, e, [path]) == path or pq_distance(grams[record], grams[e]) <= tolerance
    ]


def rewritten(page: Page, record: int) -> list[int]:
    """Where the records are bare paragraphs or bullets with a link, those that an editor has made the other of the two.

    They hold the same tags, have a link of the same form, and are several.
    """
    layer, other = page.layer, {"p": "li", "li": "p"}.get(page.steps[record])

    def form_of(element: int) -> tuple[Sequence[str], set[str], bool]:
        links = set(layer.links[layer.token_start[element] : layer.token_end[element]]) - {-1}
        tags = layer.tags[element + 1 : layer.element_end[element]]
        return tags, {url_shape(layer.hrefs[link]) for link in links}, page.shown_count(element) > 1

    if not other or not all(form := form_of(record)):
        return []
    home = layer.ancestors(record)[: 2 + (other == "p")][-1]
    near = (e for e in range(home, layer.element_end[home]) if page.steps[e] == other and not page.is_aside(e, record))
    found = [element for element in near if form_of(element) == form]
    return found * (len(found) > 1)


def _are_named_alike(page: Page, element: int, record: int) -> bool:
    """Apart from the classes that vary among siblings, as those of a post's tags and a row's stripe do."""
    own, known = page.steps[element], page.steps[record]
    return own == known or ("." in own and "." in known and page.steady_step(element) == page.steady_step(record))


def _stands_like(page: Page, element: int, record: int) -> bool:
    layer, steps = page.layer, page.steps
    x, _, width, _ = layer.element_boxes[record].tolist()
    other_x, _, other_width, _ = layer.element_boxes[element].tolist()
    if abs(other_width - width) <= SAME_PLACE:
        return True
    shared = min(x + width, other_x + other_width) - max(x, other_x)
    if shared >= SAME_COLUMN * max(width, other_width) and _are_named_alike(page, element, record):
        return True  # it is indented, or in a box
    own, other = layer.ancestors(record), layer.ancestors(element)
    if layer.tags[record] == "td" and _stands_like(page, other[1], own[1]):
        return True  # a grid's cells are as wide as their texts make them
    if layer.tags[record] == "tr":
        same_table = steps[own[2]] == steps[other[2]] and "." in steps[own[2]] if len(other) > 2 < len(own) else False
        return same_table or abs(other_x - x) <= SAME_PLACE
    if layer.contains(own[1], element) and abs(other_x + other_width - x - width) <= SAME_PLACE:
        return steps[element] == steps[record]  # a reply, indented within a thread
    if page.is_inline(record) or abs(other_width - width) < width / 4:
        return abs(other_x - x) <= SAME_PLACE and steps[own[1]] == steps[other[1]]
    close_by = layer.contains(own[:4][-1], element) and not layer.contains(element, record)
    return close_by and other_width > width and "." in steps[record]


def outermost(page: Page, elements: Sequence[int]) -> list[int]:
    """For two or more elements, their ancestors at the highest level where each has its own."""
    found = list(elements)
    while len(found) > 1 and 0 not in found:
        above = [page.layer.parents[element] for element in found]
        if any(page.layer.contains(*pair) for pair in pairwise(sorted(above))):
            break
        found = above
    return found


class Child(NamedTuple):
    """A child with something in it: an element or a bare text. Its first element, if any, is `first`."""

    start: int
    first: int


def children_of(page: Page, container: int) -> list[Child]:
    layer = page.layer
    children = []
    token = layer.token_start[container]
    for element in layer.children[container]:
        children += [Child(bare, element) for bare in range(token, layer.token_start[element])]
        if (token := layer.token_end[element]) > layer.token_start[element]:
            children.append(Child(layer.token_start[element], element))
    return children + [Child(bare, layer.element_end[container]) for bare in range(token, layer.token_end[container])]


def child_at(children: Sequence[Child], token: int) -> int:
    return bisect_right(children, token, key=lambda child: child.start) - 1


def _run_start(page: Page, children: Sequence[Child], previous: int, head: int, lead: int) -> int:
    """The children of a line vary in number, so a run that has lines to itself starts with one."""
    layer, start = page.layer, max(head - lead, previous + 1)

    def opens_line(number: int) -> bool:
        return not number or layer.starts_line(children[number].start)

    earlier = range(start, max(previous, start - LONGEST_LINE), -1)
    return next(filter(opens_line, chain(earlier, range(start, head + 1))), start)


def runs(page: Page, container: int, pivots: Iterable[int], lead: int) -> list[Region]:
    """The container's children in runs. Each starts `lead` children before one that holds a pivot token."""
    layer = page.layer
    children = children_of(page, container)
    heads = sorted({child_at(children, token) for token in pivots})
    starts = [_run_start(page, children, *pair, lead) for pair in zip([-1, *heads], heads, strict=False)]
    edges = [*(children[start] for start in starts), Child(layer.token_end[container], layer.element_end[container])]
    return [Region(container, a.first, b.first, a.start, b.start) for a, b in pairwise(edges)]
