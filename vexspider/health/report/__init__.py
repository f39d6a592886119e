"""Telling people: the overview, the HTML report, its evidence, and messages."""
