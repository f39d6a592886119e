"""The model of a page: what a reader makes of a layer before any wrapper is known."""
