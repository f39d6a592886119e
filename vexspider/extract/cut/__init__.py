"""Cutting a value out of its piece, and typing it."""
