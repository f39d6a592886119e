"""The point-and-click page."""

from vexspider.labeller.server import serving
from vexspider.labeller.session import Session

__all__ = ["Session", "serving"]
