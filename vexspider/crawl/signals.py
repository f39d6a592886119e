"""Scrapy signals about the health of wrappers. Connect to them as to Scrapy's own."""

crawl_degraded = object()
"""Send this, with ``wrapper`` (a name) and ``reason``, to mark that wrapper's crawl as degraded.

It is for faults that no page's verdict shows.
"""

health_changed = object()
"""Sent when a wrapper's state is not the one that history had, with ``wrapper``, ``status``, ``previous``, ``reasons``.

``previous`` is None for a wrapper with no history. Handlers may be coroutines.
"""
