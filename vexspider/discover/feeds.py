"""The candidates in a feed: the keys of each of its lists."""

from collections import defaultdict

from vexspider.discover.candidates import Candidate, Values
from vexspider.extract.data.rules import paths_in
from vexspider.layer.addresses import resolve
from vexspider.learn.data.leaves import is_repeated
from vexspider.page.documents.fragments import line_of
from vexspider.page.documents.tree import MEMBERS, Node, select, spelled, walk
from vexspider.page.model import Page
from vexspider.page.values import url_shape

MOST_KEYS = 100  # of a record
PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".svg", ".avif")


def feed_tables(page: Page) -> list[list[Candidate]]:
    """The columns of each list of objects. The list with the most values comes first."""
    lists: dict[tuple[object, ...], list[Node]] = defaultdict(list)
    for node in walk(page.document()):
        if isinstance(node.value, dict) and is_repeated(node):
            lists[_keys_to(node)].append(node)
    tables = filter(None, (_columns(page, records) for records in lists.values() or [[page.document()]]))
    return sorted(tables, key=lambda columns: -sum(len(column.values) for column in columns))


def _keys_to(node: Node) -> tuple[object, ...]:
    return (*_keys_to(node.parent), MEMBERS if is_repeated(node) else node.key) if node.parent else ()


def _columns(page: Page, records: list[Node]) -> list[Candidate]:
    columns = []
    for path in list(dict.fromkeys(path for record in records for path in paths_in(record)))[:MOST_KEYS]:
        found = ([own for node in select([record], path) for own in node.members()] for record in records)
        texts = (tuple(filter(None, (line_of(node.text) for node in nodes))) for nodes in found)
        if values := {number: own for number, own in enumerate(texts) if own}:
            columns.append(_column(page, len(records), values, spelled([step for step in path if step != MEMBERS])))
    return columns


def _column(page: Page, records: int, values: Values, path: str) -> Candidate:
    many, texts = any(len(own) > 1 for own in values.values()), [text for own in values.values() for text in own]
    if not all(
        text.startswith(("http://", "https://", "/")) and resolve(page.layer.url, text, "utf-8") for text in texts
    ):
        return Candidate(page, records, values, many=many, path=path)
    values = {n: tuple(resolve(page.layer.url, text, "utf-8") or text for text in own) for n, own in values.items()}
    is_image = all(url_shape(own[0]).partition("?")[0].endswith(PICTURES) for own in values.values())
    return Candidate(page, records, values, "image" if is_image else "link", many, path)
