"""The page's own data as a witness to the columns of a list."""

from collections.abc import Sequence

from vexspider.extract.judge.features import FEW
from vexspider.extract.table import Cell
from vexspider.page.data import unmatched
from vexspider.page.model import Page
from vexspider.wrapper.part import Shares
from vexspider.wrapper.profile import Profile


def witness_of(page: Page, cells: Sequence[Cell]) -> Shares:
    """The path in the data that states just the column's values, if they are varied enough to show that."""
    values = [cell.value for cell in cells]
    paths = (path for path, stated in page.data.items() if len(stated) == len(values) and len(set(values)) >= FEW)
    return next(({path: 1.0} for path in paths if unmatched(values, page.data[path]) == (0, 0)), {})


def contradicted(page: Page, known: Profile, cells: Sequence[Cell]) -> int | None:
    """In how many values the data says something else. None if it says nothing. It may list only some records."""
    values = [cell.value for cell in cells]
    return min((min(unmatched(values, page.data[path])) for path in known.data if path in page.data), default=None)
