"""Judging a proposed table: its features, what it leaves over, and the fitted model."""
