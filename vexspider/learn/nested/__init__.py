"""Learning nested records, groups and mappings from what a page shows."""
