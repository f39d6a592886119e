"""What a repair is held against, for `repair` and `label`."""

from argparse import Namespace

from vexspider.cli.output import complain
from vexspider.errors import HistoryError
from vexspider.extract.records import Record
from vexspider.health.history.figures import Figures
from vexspider.health.history.home import history_place, state_folder
from vexspider.wrapper.model import Wrapper


def memory_of(arguments: Namespace, name: str, wrapper: Wrapper) -> tuple[list[Figures], list[Record]]:
    """The figures and some records of the wrapper's healthy crawls. If the history fails, a warning and none."""
    from vexspider.health.history.crawls import History  # `label` shows its page without waiting for SQLAlchemy

    try:
        return History(history_place(arguments.history, state_folder(arguments.state))).memory(name, wrapper)
    except HistoryError as error:
        complain("WARNING", f"{error}; the repair is checked without it")
        return [], []
