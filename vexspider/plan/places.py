"""Where on a source's pages the engine has found its values and what names them, as CSS selectors."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from selectolax.lexbor import LexborNode

from vexspider.extract.propose.programs import run
from vexspider.extract.table import Table
from vexspider.page.model import NAMING_ATTRIBUTES, Page, is_serial
from vexspider.page.pieces import Piece
from vexspider.plan.document import HtmlDocument
from vexspider.plan.pairing import Pairing
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.program import Program

MOST_SELECTORS = 200
FURTHER = 2  # matches of a selector that are taken beyond the last that has mattered
OTHER_SIZE = 100  # elements
WEIGHTY = 0.05  # the weight from which a program's answer can sway a vote
NAMED = ("label", "follows", "heading")
ALL = 2**30
ALWAYS = {"h1": ALL}  # a verdict reads these
_PLAIN = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)

Places = dict[str, int]
"""Each selector, with how many of its first matches count."""


def found_in(document: HtmlDocument, places: Places) -> tuple[set[int], set[int]]:
    """The elements at the places, with all that are above them; and those alone."""
    nodes = [node for selector, most in (places | ALWAYS).items() for node in document.tree.css(selector)[:most]]
    wanted = {document.root.mem_id}
    for node in nodes:
        above: LexborNode | None = node
        while above and above.mem_id not in wanted:
            wanted.add(above.mem_id)
            above = above.parent
    return wanted, {node.mem_id for node in nodes}


def add_places(places: Places, document: HtmlDocument, pairing: Pairing, elements: Mapping[int, bool]) -> None:
    """Each element comes with whether all its like count too."""
    _, reached = found_in(document, places)
    page = Page(pairing.layer)
    for element, is_listed in sorted(elements.items()):
        if not (node := pairing.elements.get(element)) or len(places) >= MOST_SELECTORS:
            continue
        selector = _selector(page, element)
        if is_listed:
            places[selector] = ALL
        elif not any(pairing.elements[each].mem_id in reached for each in page.layer.ancestors(element)):
            matches = document.tree.css(selector)
            places[selector] = _how_many(matches, node)
            reached.update(each.mem_id for each in matches[: places[selector]])


def _how_many(matches: Sequence[LexborNode], node: LexborNode) -> int:
    """Up to the node and a few further, since it may move along, but not into a part of quite another size."""
    if not (count := next((n for n, each in enumerate(matches, 1) if each.mem_id == node.mem_id), 0)):
        return ALL
    most = len(node.css("*")) + OTHER_SIZE
    further = enumerate(matches[count : count + FURTHER])
    return count + next((n for n, each in further if len(each.css("*")) > most), FURTHER)


def telling_elements(page: Page, wrapper: Wrapper, table: Table | None, nested: Iterable[Piece]) -> dict[int, bool]:
    """Those that a reading goes by, each with whether it is one of a list."""
    cells = [(name, cell) for row in table.rows for name, own in row.items() for cell in own] if table else []
    if is_listing(wrapper):
        records = [region.first for region in table.regions if 0 < region.first < region.last] if table else []
        named = (piece.element for piece in (*nested, *(cell.piece for _, cell in cells)) if _name(page, piece.element))
        return dict.fromkeys([*records, *named], True)
    elements = dict.fromkeys((each for _, cell in cells for each in _naming(page, cell.piece)), False)
    for program in programs_of(wrapper):
        if (program.label or program.weight >= WEIGHTY) and (answer := run(page, program)):
            first = answer.cells[0].piece
            elements |= dict.fromkeys(_naming(page, first) if program.anchor in NAMED else (), False)
            elements |= {
                _block(page, cell.piece.element): False for cell in answer.cells[:: len(answer.cells) - 1 or 1]
            }
    for name, cell in cells:
        many = wrapper.fields[name].many
        elements |= {_block(page, cell.piece.element): many} | ({cell.piece.element: True} if many else {})
    return elements


def programs_of(wrapper: Wrapper) -> list[Program]:
    return [program for layout in wrapper.layouts for own in layout.programs.values() for program in own]


def is_listing(wrapper: Wrapper) -> bool:
    """Records may then be left over anywhere, so all of a page counts."""
    return bool(wrapper.nested) or any(not layout.single for layout in wrapper.layouts)


def _naming(page: Page, piece: Piece) -> Iterator[int]:
    """The blocks of the texts before it and of the headings over it, or all of its table."""
    layer = page.layer
    before = (layer.owners[token] for token in layer.shown_in(max(piece.start - 6, 0), piece.start)[-2:])
    headings = (heading.line.element for heading in page.headings_over(piece))
    yield from (_block(page, element) for element in (*before, *headings))
    if layer.header(piece.element) and (cell := page.cell_around(piece.element)):
        yield cell.table


def _block(page: Page, element: int) -> int:
    return next(each for each in page.layer.ancestors(element) if not each or not page.is_inline(each))


def _selector(page: Page, element: int) -> str:
    """Its tags from the nearest element that has a name."""
    steps = []
    for each in page.layer.ancestors(element):
        tag = page.layer.tags[each]
        steps.append((tag if _PLAIN.fullmatch(tag) else "*") + (name := _name(page, each)))
        if name:
            break
    return " > ".join(reversed(steps))


def _name(page: Page, element: int) -> str:
    attributes = page.layer.attributes[element]
    names = [(f"[{key}={{}}]", attributes.get(key, "")) for key in NAMING_ATTRIBUTES]
    names += [*((".{}", name) for name in page.layer.classes[element]), ("#{}", attributes.get("id", ""))]
    usable = (form.format(name) for form, name in names if _PLAIN.fullmatch(name) and not is_serial(name))
    return next(usable, "") if page.layer.tags[element] not in ("html", "body") else ""
