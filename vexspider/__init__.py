"""Scrapy wrappers learned from one example record, which read pages as a person sees them."""
