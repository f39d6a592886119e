"""A wrapper and a page go in; records and a verdict come out."""
