"""Finding a page's records with no example: its likely tables, and the fields that sibling wrappers know."""
