"""The point-and-click page."""
