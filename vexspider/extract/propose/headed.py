"""A single record's field that came right under its heading stays there, however a page's editor has built it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from vexspider.extract.propose.programs import Answer, Cast, gathered, matches, stretches
from vexspider.extract.table import Cell
from vexspider.page.headings import UNMARKED
from vexspider.page.labels import label_likeness
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import Layout
from vexspider.wrapper.program import Program


def value_under_its_heading(page: Page, layout: Layout, name: str, cast: Cast) -> Cast:
    """What stands under another heading is not the value, unless it has the field's label, or a class to itself.

    The taught heading names the field, and is no tagline, if it is there again or if other fields' headings are.
    """
    known = layout.profiles[name]
    if not known.section or "headed" not in known.styles:
        return cast
    keys = {own.section for own in layout.profiles.values() if "headed" in own.styles}
    naming = [heading for heading in page.headings if heading.key in keys and heading.rank < UNMARKED]

    def has_strayed(program: Program, piece: Piece) -> bool:
        over = page.headings_over(piece)
        is_named = program.label or any(len(page.matching(own)) == 1 for own in page.names_of(piece.element))
        if is_named or any(label_likeness(known.section or "", heading.key) for heading in over):
            return False
        return any(own.key == known.section or (over and own.rank == over[-1].rank) for own in naming)

    strayed = [own for own, answer in cast if answer and has_strayed(own, answer.cells[0].piece)]
    rest = [(own, answer) for own, answer in cast if own not in strayed]
    is_found = any(answer and own.heading == known.section for own, answer in rest)
    return rest if is_found else rest + [(own, None) for own in strayed]


def takes_any_lines(program: Program) -> bool:
    """True if it takes the lines under a heading, whatever their markup. It shows that the list came first there."""
    is_bare = program.unit == "line" and not (program.take or program.without or program.headings or program.nth > 1)
    return bool(program.heading) and is_bare and program.gather in ("run", "all")


def list_under_its_heading(page: Page, cast: Cast) -> Cast:
    """Where the programs that go by markup miss the list under their heading, it counts as much as all of them."""
    if not (bare := next((program for program, answer in cast if answer and takes_any_lines(program)), None)):
        return cast
    sections = [own.tokens for own in page.sections if own.key == bare.heading]
    sections = sections or [range(*stretch) for stretch in stretches(page, bare)]

    def is_under_it(piece: Piece) -> bool:
        return any(piece.start in tokens for tokens in sections)

    by_markup = [(own, answer) for own, answer in cast if own.take or own.path]
    found = [(own, [cell for cell in answer.cells if is_under_it(cell.piece)]) for own, answer in by_markup if answer]
    program, rival = max(found, key=lambda entry: (bool(entry[1]), entry[0].weight), default=(bare, []))
    items = _first_alike(page, filter(is_under_it, matches(page, bare)))
    lines = gathered(page, bare.model_copy(update={"gather": "all"}), items, bare.cut)
    if not by_markup or not lines or (rival and not _outdoes(page, lines, program, rival)):
        return cast
    return [(bare.model_copy(update={"weight": sum(own.weight for own, _ in cast)}), lines)] + [
        (own, None) for own, _ in cast
    ]


def _first_alike(page: Page, lines: Iterable[Piece]) -> list[Piece]:
    """The first lines that are built alike. A lone one is an introduction, a caption or a notice."""
    alike = defaultdict(list)
    for line in lines:
        alike[page.tag_paths[line.element]].append(line)
    items = next((own for own in alike.values() if len(own) > 1), [])
    blocks = [list(own) for _, own in groupby(items, key=lambda line: line.element)]
    # Where most paragraphs are one item, a break within one does not make two.
    are_items = 2 * sum(len(block) == 1 for block in blocks) > len(blocks)
    return [block[0]._replace(end=block[-1].end) for block in blocks] if are_items else items


def _outdoes(page: Page, lines: Answer, program: Program, rival: Sequence[Cell]) -> bool:
    """They are twice as many, and say no less. An item that a class or a bullet marks is one, whatever its lines."""
    is_marked = "." in program.take or page.layer.tags[rival[0].piece.element] == "li"
    if len(lines.cells) < 2 * len(rival) or (is_marked and rival[0].piece.overlaps(lines.cells[0].piece)):
        return False
    return len(" ".join(lines.values)) >= len(" ".join(cell.value for cell in rival))
