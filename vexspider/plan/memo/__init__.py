"""A cache of what the engine has read in the records of a list, for long crawls."""
