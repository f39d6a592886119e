"""The ways on from a page: its next control, its search form, and the batches of a list that scripts extend."""
