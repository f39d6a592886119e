"""Learning the rules that read a feed, or the data that a page embeds."""
