"""The columns of a crawl's CSV feeds."""

from scrapy.settings import BaseSettings


def set_csv_columns(settings: BaseSettings, columns: list[str]) -> None:
    """Scrapy would take them from the first item, which lacks those of other sources, and may lack a price."""
    if settings.get("FEED_EXPORT_FIELDS"):
        return
    feeds = {
        uri: {"fields": columns, **options} if options.get("format") == "csv" else options
        for uri, options in settings.getdict("FEEDS").items()
    }
    settings.set("FEEDS", feeds, "cmdline")
