"""Scrapy settings for `vexspider crawl`, which this repository's project starts from too."""

from vexspider.browser import USER_AGENT as _USER_AGENT

BOT_NAME = "vexspider"
ADDONS = {"vexspider.crawl.Addon": 500}
SPIDER_MODULES = ["vexspider.crawl.spider"]
COMMANDS_MODULE = "vexspider.crawl.commands"

# Say who we are, and go easy on the site.
USER_AGENT = _USER_AGENT
ROBOTSTXT_OBEY = True
CONCURRENT_REQUESTS_PER_DOMAIN = 4
AUTOTHROTTLE_ENABLED = True
AUTOTHROTTLE_START_DELAY = 1.0
AUTOTHROTTLE_TARGET_CONCURRENCY = 1.0

DOWNLOAD_TIMEOUT = 60
URLLENGTH_LIMIT = 0

FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {
    "csv": "vexspider.crawl.exporters.CsvExporter",
    "xml": "vexspider.crawl.exporters.XmlExporter",
    **dict.fromkeys(("jl", "jsonl", "jsonlines"), "vexspider.crawl.exporters.JsonLinesExporter"),
}

# The monitor logs each failure once.
LOG_LEVEL = "INFO"
LOG_FORMATTER = "vexspider.crawl.logformatter.SparingLogFormatter"
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"
DOWNLOADER_MIDDLEWARES = {"vexspider.crawl.robots.QuietRobotsMiddleware": 20}

# Nobody can steer a crawl from outside.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
