"""Repair: learning a changed page's layout with no new example, and checking it before anyone relies on it."""
