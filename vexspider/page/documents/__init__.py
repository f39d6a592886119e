"""Data as a tree of mappings, lists and texts: that of a feed, or what a page embeds and does not show."""
