"""Whether a wrapper still works."""
