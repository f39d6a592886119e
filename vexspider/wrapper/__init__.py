"""The wrapper: its model and its file."""
