"""Reading records from a feed, or from the data that a page embeds."""
