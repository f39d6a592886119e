"""How a page is to be shown when its layer is taken."""

from typing import NamedTuple


class View(NamedTuple):
    viewport: tuple[int, int] = (1366, 900)
    unfold: bool = False
    """Tabs, accordions and the like are opened first."""
    folds: tuple[str, ...] = ()
    """Selectors of more that is then opened."""
    dismiss: tuple[str, ...] = ()
    """What the buttons of dialogs say that are pressed on a live page."""
