"""Going through a list, from its first page to its last."""
