"""A page's whole records and its verdict: shown fields, nested ones, and those of its data."""
