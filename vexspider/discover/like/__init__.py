"""Learning a new source from the wrappers of sources like it."""
