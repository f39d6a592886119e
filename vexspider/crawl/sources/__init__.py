"""What the arguments of a crawl name: its wrappers, and their start pages."""
