"""A memo of the engine for long crawls of lists: a record of a shape that it has read is read alike, with no judge."""
