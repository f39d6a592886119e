"""What becomes of the `source` spider's records: a vertical's shape, the changes since the last crawl, and a table."""
