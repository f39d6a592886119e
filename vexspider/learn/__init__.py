"""From an example on a page to a wrapper."""
