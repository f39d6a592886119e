"""The exception tree. Each message is one line that names the cause, fit to show to a user as it is."""


class VexspiderError(Exception):
    """Anything that vexspider refuses or fails to do."""


class WrapperError(VexspiderError):
    """A wrapper is unknown, malformed or cannot be written."""


class ExampleError(VexspiderError):
    """An example is malformed, or its values are not on the page."""


class PageError(VexspiderError):
    """A page cannot be fetched or rendered."""


class RefusedError(PageError):
    """A page is past a limit, or lies where the page before it may not lead. Trying again would not help."""


class HistoryError(VexspiderError):
    """The history of crawls cannot be read or written."""


class StoreError(VexspiderError):
    """The database of records, or what is remembered for the next crawl's changes, cannot be read or written."""


class BrowserError(VexspiderError):
    """Chromium is missing or does not start."""


class FilteredHopError(RefusedError):
    """A page has gone on to an address that robots.txt or the offsite filter forbids."""
