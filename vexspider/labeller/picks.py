"""Learning from the picks of a page: nested records and mappings that it shows, and values of its data."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from vexspider.assemble.shown import read_shown
from vexspider.assemble.tree import InnerRecord, Tree, values_of
from vexspider.extract.records import Values
from vexspider.labeller.draft import FieldPath, Marks, Pick
from vexspider.labeller.outline import Keys, Outline
from vexspider.layer.text import fold
from vexspider.learn.data.induce import DataLearner
from vexspider.learn.data.leaves import is_repeated, leaves_of
from vexspider.learn.example import Example, Given, GivenKind
from vexspider.learn.induce import learn_stated
from vexspider.learn.nested.induce import learn_shown
from vexspider.learn.places import address_tail
from vexspider.page.documents.fragments import line_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import LABEL, VALUE, FieldSpec, Wrapper

Grouping = Callable[[Sequence[Pick], int], list[list[Pick]]]
"""Parts the picks of a field of records, whose path has that length, into those of each record."""


def kind_of_field(spec: FieldSpec) -> GivenKind:
    return "text" if spec.type == "number" else spec.type


def with_nested(wrapper: Wrapper, marks: Marks) -> Wrapper:
    page = marks.snapshot.page
    if not (picks := [pick for pick in marks.picks if pick.piece]):
        return wrapper
    example = _example(picks, wrapper.fields, 0, lambda own, depth: _by_place(page, own, depth))
    return learn_shown(wrapper, page, [example], correct=True)


def with_stated(wrapper: Wrapper, marks: Marks, specs: Mapping[str, FieldSpec]) -> Wrapper:
    """`specs` are the fields as they were before the shown ones were learned."""
    page = marks.snapshot.page
    if not (picks := [pick for pick in marks.picks if not pick.piece]):
        return wrapper
    stated = {pick.path[0] for pick in picks}
    wrapper = wrapper.model_copy(update={"fields": wrapper.fields | {name: specs[name] for name in stated}})
    shown = read_shown(page, wrapper).rows if wrapper.shown_fields else []
    rows = [values_of(page, row, wrapper.fields) for row in shown]
    examples: list[Example] = []
    for pick in picks:
        beside = [own for other in picks if (own := _beside(marks.snapshot.outline, other, pick.keys))]
        example = _example(beside, wrapper.fields, 0, lambda own, _: [list(own)])
        examples.append(_shown_part(marks.snapshot.outline, pick.keys, rows, wrapper.fields) | example)
    # An example that has no field but those of a fuller one, and so no other values to tell them by, adds nothing.
    fullest = [each for n, each in enumerate(examples) if not any(each.keys() <= e.keys() for e in examples[n + 1 :])]
    return learn_stated(wrapper, DataLearner(page, wrapper.fields), fullest, stated, rows, correct=True)


def found_around(page: Page, trees: Sequence[Tree], specs: Mapping[str, FieldSpec], pick: Pick) -> list[Pick]:
    """The values of the inner records that are found where a pick lies, so that only the new value needs a click."""
    found: list[Pick] = []
    for depth, name in enumerate(pick.path[:-1], 1):
        records = [member for tree in trees for member in tree.get(name, ()) if isinstance(member, InnerRecord)]
        if not records or not pick.piece:
            break
        nearest = records[_nearest(page, [record.piece for record in records], pick.piece)]
        trees, specs = [nearest.fields], specs[name].fields
        found += _picks_of(nearest.fields, specs, pick.path[:depth])
    return found


def _picks_of(tree: Tree, specs: Mapping[str, FieldSpec], within: FieldPath) -> Iterator[Pick]:
    for name, members in tree.items():
        if name in specs and not isinstance(first := members[0], InnerRecord):
            yield Pick((*within, name), kind_of_field(specs[name]), first.value, first.piece)


def _example(picks: Sequence[Pick], specs: Mapping[str, FieldSpec], depth: int, grouping: Grouping) -> Example:
    """Of several picks for one value, the last counts."""
    example = {}
    for name, spec in specs.items():
        if not (own := [pick for pick in picks if pick.path[depth] == name]):
            continue
        if spec.type == "records":
            records = tuple(_example(group, spec.fields, depth + 1, grouping) for group in grouping(own, depth + 1))
            # One that was left behind after its first value says nothing of a record's extent.
            fuller = tuple(each for each in records if len(each) > 1) or records
            example[name] = Given((), "records", True, fuller, tuple(spec.fields))
        elif spec.type == "mapping":
            rows = tuple({LABEL: Given((pick.label,)), VALUE: Given((pick.value,))} for pick in own)
            example[name] = Given((), "mapping", records=rows)
        else:
            ordered = sorted(own, key=lambda pick: pick.piece.start if pick.piece else 0) if spec.many else own[-1:]
            values = tuple(dict.fromkeys(pick.value for pick in ordered))
            example[name] = Given(values, own[-1].kind, spec.many, is_long=spec.is_long)
    return example


def _by_place(page: Page, picks: Sequence[Pick], depth: int) -> list[list[Pick]]:
    """Each value of the field that was named first starts a record, and the others go with the nearest of those."""
    first = min(picks, key=lambda pick: len(pick.path)).path
    heads = sorted({pick.piece for pick in picks if pick.piece and pick.path == first}, key=lambda piece: piece.start)
    groups = defaultdict(list)
    for pick in picks:
        assert pick.piece
        groups[_nearest(page, heads, pick.piece) if len(first) == depth + 1 else 0].append(pick)
    return [groups[number] for number in sorted(groups)]


def _nearest(page: Page, pieces: Sequence[Piece], to: Piece) -> int:
    """Which of them shares the smallest element with it. Of several that do, it is the last that comes before it."""

    def nearness(number: int) -> tuple[int, bool, int]:
        piece = pieces[number]
        return page.common_ancestor(piece.element, to.element), piece.start <= to.start, -abs(piece.start - to.start)

    return max(range(len(pieces)), key=nearness)


def _beside(outline: Outline, pick: Pick, keys: Keys) -> Pick | None:
    """The pick as it would be in the record at `keys`. None if that record lacks it, or it is a part of its text."""
    moved = list(pick.keys)
    for depth, (own, other) in enumerate(zip(pick.keys[:-1], keys[:-1], strict=False)):
        if own != other and not ((member := outline.node(keys[: depth + 1])) and is_repeated(member)):
            break
        moved[depth] = other
    if tuple(moved) == pick.keys:
        return pick
    before, after = outline.node(pick.keys), outline.node(tuple(moved))
    is_whole = before and line_of(before.text) == pick.value
    return pick._replace(keys=tuple(moved), value=line_of(after.text)) if is_whole and after and after.text else None


def _shown_part(outline: Outline, keys: Keys, rows: Sequence[Values], specs: Mapping[str, FieldSpec]) -> Example:
    """The shown record that has most in common with the nearest object around `keys` that tells the records apart.

    If none does, they go together in their order.
    """
    flat = [{name: own for name, own in row.items() if not specs[name].is_nested} for row in rows]
    if not flat:
        return {}
    said = [{_plain(value) for values in row.values() for value in values} for row in flat]
    around = [node for size in range(len(keys) - 1, 1, -1) if (node := outline.node(keys[:size]))]
    chosen = next(
        (n.key for n in around if isinstance(n.key, int) and n.parent and len(n.parent.value) == len(flat)), 0
    )
    for node in around if len(flat) > 1 else ():
        texts = {_plain(leaf.text) for leaf in leaves_of(node)}
        counts = [len(own & texts) for own in said]
        if counts.count(max(counts)) == 1:
            chosen = counts.index(max(counts))
            break
    return {
        name: Given(tuple(values), kind_of_field(specs[name]), specs[name].many, is_long=specs[name].is_long)
        for name, values in flat[chosen].items()
    }


def _plain(text: str) -> str:
    return fold(address_tail(text))
