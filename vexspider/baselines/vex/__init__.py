"""Vex: the visual relational wrappers of Bui's thesis (2010)."""
