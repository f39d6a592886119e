"""The verdict on one page, with its reasons."""
