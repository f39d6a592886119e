"""Parting a list into its groups, each with the line that names it."""

from collections.abc import Sequence

from vexspider.assemble.tree import InnerRecord, Member
from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.spans import WHOLE, cells_of
from vexspider.page.headings import rank_of
from vexspider.page.labels import label_key
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.model import GroupNames

LEADING = 2  # lines before the first item that may be its group's name; the nearer is then a note


def groups_of(page: Page, members: Sequence[Member], field: str, names: GroupNames) -> list[InnerRecord]:
    """`field` is the one that holds the members. Those that come before any name are a group without one."""
    pieces = [member.piece for member in members]
    lines = {n: line for n in range(1, len(pieces)) if (line := name_between(page, pieces[n - 1], pieces[n], names))}
    if first := _first_name(page, pieces[0], list(lines.values()), names):
        lines[0] = first
    starts = sorted({0, *lines})
    groups = []
    for start, end in zip(starts, [*starts[1:], len(members)], strict=True):
        line = lines.get(start)
        name = {names.field: cells_of(page, line, names.cut) or cells_of(page, line, WHOLE)} if line else {}
        piece = pieces[start]._replace(start=(line or pieces[start]).start, end=pieces[end - 1].end)
        groups.append(InnerRecord({**name, field: members[start:end]}, piece))
    return groups


def worded_lines(page: Page, start: int, end: int) -> list[Piece]:
    """Those between two tokens, less bullets and checkboxes."""
    lines = page.pieces(Region(0, 0, 0, start, end), "line") if start < end else []
    return [line for line in lines if any(map(str.isalnum, page.layer.text_of(line.start, line.end)))]


def form_of(page: Page, line: Piece) -> tuple[str, str]:
    """The step of the element that its text lies in, and its look."""
    token = page.main_token(line)
    return page.steps[line.element if token is None else page.layer.owners[token]], look_of(page, line)


def name_between(page: Page, earlier: Piece, later: Piece, names: GroupNames) -> Piece | None:
    """The last line between two items that is set as a name was. Failing that, one that is set as a heading."""
    lines = worded_lines(page, earlier.end, later.start)[::-1]
    named = (line for line in lines if _is_set_as_taught(page, line, names))
    headings = (line for line in lines if page.is_alone(line) and rank_of(page, line))
    return next(named, None) or next(headings, None)


def _is_set_as_taught(page: Page, line: Piece, names: GroupNames) -> bool:
    step, look = form_of(page, line)
    return step in names.steps and ("." in step or look in names.looks)


def lines_before(page: Page, item: Piece) -> list[Piece]:
    """The nearest first."""
    return worded_lines(page, max(item.start - 10 * LEADING, 0), item.start)[::-1]


def _first_name(page: Page, item: Piece, later: Sequence[Piece], names: GroupNames) -> Piece | None:
    """The list's own heading stands there too, so being a heading is not enough."""
    forms = {form_of(page, line) for line in later}
    for line in lines_before(page, item)[:LEADING]:
        key = label_key(page.layer.text_of(line.start, line.end))
        if any(key == above or key.startswith(f"{above} 9") for above in names.above):
            return None
        if _is_set_as_taught(page, line, names) or form_of(page, line) in forms:
            return line
        if rank_of(page, line):
            return None
    return None
