"""Compiled mode: plans that read a response without a browser, learned from pages that were rendered."""
