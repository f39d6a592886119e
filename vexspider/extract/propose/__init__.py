"""Proposing tables: by programs, by the stored template, from repeated structure, and from geometry."""
