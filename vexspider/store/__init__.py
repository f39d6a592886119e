"""Records between crawls: their shape in a vertical, their identity, what has changed, and the table that has them."""
