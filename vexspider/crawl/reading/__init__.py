"""Rendering and reading a page for the crawl."""
