"""The command line's grammar and its help."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from vexspider.cli.output import UsageError

EXIT_CODES = "exit codes: 0 healthy, 1 error, 2 wrong usage, 4 a wrapper is broken"
STATE = "default: $VEXSPIDER_STATE, or ./.vexspider"
RENDER = "live runs the page's scripts (default: if needed)"
LIKE = "wrappers of other sites that have the same fields: A,B or a pattern such as 'court_*', or a vertical"
FIRST_LESSON = '  vexspider learn books https://shop.example/new --field title="Salt Roads" --field price=12.50'
LABEL_EXAMPLES = """\
  vexspider label books https://shop.example/new
  vexspider label books page.html
  vexspider label shop_six https://six.example/new --like 'shop_*' --no-open"""
LEARN_EXAMPLES = f"""\
{FIRST_LESSON}
  vexspider learn books page.html --field title="Salt Roads" --field tags:list=travel --field url:link=/b/17
  vexspider learn books page.html --example one.json --next Next --detail url=book --key url
  vexspider learn books page2.html --example missed.json --correct
  vexspider learn shop_six https://six.example/new --like 'shop_*'

an example file holds one record, or a list of them:
  {{"title": "Salt Roads", "tags": ["travel", "sea"], "url": {{"link": "/b/17"}}, "cover": {{"image": "/c/17.jpg"}}}}"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"vexspider {version('vexspider')}")
        parser.exit()


class _ForScrapy(argparse.Action):
    def __call__(self, _: object, namespace: argparse.Namespace, value: Any, option: str | None = None) -> None:
        namespace.scrapy = [*namespace.scrapy, option, value]


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is no number from 1 up")
    return int(text)


def parse(argv: Sequence[str]) -> tuple[str, argparse.Namespace]:
    """The command's name and its arguments. But for `crawl`, those also have the `words` that were typed."""
    top, commands = _parsers()
    if not argv:
        raise UsageError(f"give a command: {', '.join(commands)} (see `vexspider --help`)")
    name, *rest = argv
    if name not in commands:
        top.parse_args(argv[:1])
        top.error("the command comes first")
    if name != "crawl":
        return name, commands[name].parse_intermixed_args(rest, argparse.Namespace(words=rest))
    arguments, others = commands[name].parse_known_args(rest)
    arguments.scrapy = [*arguments.scrapy, *others]
    return name, arguments


def _parsers() -> tuple[_Parser, dict[str, _Parser]]:
    top = _Parser(
        prog="vexspider",
        description="Show it one record of a page, and it reads the rest of the site.",
        epilog=f"example:\n{FIRST_LESSON}\n  vexspider crawl books -O books.jsonl\n\n{EXIT_CODES}",
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, does: str, example: str) -> _Parser:
        description, epilog = f"{does[0].upper()}{does[1:]}.", f"example:\n{example}\n\n{EXIT_CODES}"
        parser = commands.add_parser(name, help=does, description=description, epilog=epilog)
        if name not in ("suggest", "learn-all", "list", "health", "test"):
            parser.add_argument("name", metavar="NAME", help="the wrapper's name")
        parser.add_argument("--wrappers", type=Path, metavar="DIR", help="default: ./wrappers, then the bundled ones")
        if name not in ("list", "health", "rollback", "test"):
            logins = "the sources' cookies, headers and proxies (default: $VEXSPIDER_ACCESS)"
            parser.add_argument("--access", type=Path, metavar="FILE", help=logins)
        return parser

    _label(command("label", "teach or mend a wrapper by pointing and clicking", LABEL_EXAMPLES))

    _learn(command("learn", "learn a wrapper from one example record of a page", LEARN_EXAMPLES))

    _learn_all(
        command("learn-all", "learn many sources from their siblings", "  vexspider learn-all new.txt --like shops")
    )

    _suggest(command("suggest", "show a page's likely tables, with no wrapper", "  vexspider suggest page.html"))

    extract = command("extract", "print the records of pages as JSON Lines", "  vexspider extract books a.html b.html")
    extract.add_argument("pages", nargs="+", metavar="PAGE", help="a URL or a file")
    extract.add_argument("--rows", metavar="FIELD", help="print a row for each record that is nested in this field")
    extract.add_argument("--no-plans", action="store_true", help="render every page, whatever crawls have learned")
    extract.add_argument("--state", type=Path, metavar="DIR", help=STATE)

    verify = command("verify", "say whether a wrapper still works on pages", "  vexspider verify books a.html --json")
    verify.add_argument("pages", nargs="+", metavar="PAGE", help="a URL or a file")
    verify.add_argument("--json", action="store_true", help="print a JSON object for each page")

    test = command("test", "read the pages that `learn --keep` has kept again", "  vexspider test books 'court_*'")
    test.add_argument("names", nargs="*", metavar="NAME", help="a wrapper, a pattern or a vertical (default: all)")
    test.add_argument("--accept", action="store_true", help="keep what is read now in place of the records that differ")

    _crawl(command("crawl", "crawl a source or a vertical", "  vexspider crawl books -a query=sailing -O books.jsonl"))

    _health(command("health", "show each wrapper's state, with no crawl", "  vexspider health --html report.html"))

    repair = command("repair", "learn a changed page with no new example", "  vexspider repair books new.html")
    repair.add_argument("page", metavar="PAGE", help="a URL or a file that the wrapper no longer reads")
    repair.add_argument("--pick", type=int, metavar="N", help="take the Nth of the readings that it was unsure of")
    repair.add_argument("--dry-run", action="store_true", help="show the repair, and write nothing")
    repair.add_argument("--json", action="store_true", help="print the outcome as a JSON object")
    _state(repair)

    rollback = command("rollback", "restore a revision of a wrapper", "  vexspider rollback books 2")
    rollback.add_argument("revision", nargs="?", type=int, metavar="REVISION", help="default: the one before")
    rollback.add_argument("--list", action="store_true", help="list the revisions, and change nothing")

    command("list", "list the wrappers", "  vexspider list --wrappers shops")

    explain = command(
        "explain",
        "describe a wrapper in words, and draw what it finds on a page",
        "  vexspider explain books page.html --picture fields.png",
    )
    explain.add_argument("page", nargs="?", metavar="PAGE", help="a URL or a file to draw, with each field boxed")
    explain.add_argument("--picture", type=Path, metavar="FILE", help="where the PNG goes (default: NAME.png)")
    return top, commands.choices


def _label(parser: _Parser) -> None:
    parser.add_argument("page", metavar="PAGE", help="a URL or a file that shows the records")
    parser.add_argument("--like", metavar="WRAPPERS", help=LIKE)
    parser.add_argument("--no-open", action="store_true", help="only print the address, and open no browser")
    parser.add_argument("--render", choices=["layout", "live"], help=RENDER)
    _state(parser)


def _learn(parser: _Parser) -> None:
    parser.usage = "%(prog)s NAME PAGE (--example FILE | --field NAME=VALUE ... | --like WRAPPERS) [options]"
    parser.add_argument("page", metavar="PAGE", help="a URL or a file that shows the example")

    siblings = parser.add_argument_group("with no example, or only the fields that were missed")
    siblings.add_argument("--like", metavar="WRAPPERS", help=LIKE)
    siblings.add_argument("--json", action="store_true", help="print how sure it is, in place of the preview")

    given = parser.add_argument_group("the example").add_mutually_exclusive_group()
    given.add_argument("--example", type=Path, metavar="FILE", help="a JSON file")
    given.add_argument(
        "--field",
        action="append",
        metavar="NAME=VALUE",
        help="a value as the page shows it; for a list, repeat the name or write NAME:list=VALUE; "
        "for an address, write NAME:link=URL or NAME:image=URL",
    )

    parser.add_argument("--records", type=_count, metavar="N", help="how many records PAGE has; 1 for a detail page")

    check = "further pages of the same template, with no labels, that choose between rules"
    parser.add_argument("--check", nargs="+", action="extend", default=[], metavar="PAGE", help=check)

    parser.add_argument("--keep", action="store_true", help="keep the page and its records for `vexspider test`")

    existing = parser.add_argument_group("if the wrapper exists").add_mutually_exclusive_group()
    existing.add_argument("--replace", action="store_true", help="learn it afresh")
    existing.add_argument("--add-layout", action="store_true", help="add another look of the same source")
    existing.add_argument("--correct", action="store_true", help="teach it a record that it got wrong or missed")

    source = parser.add_argument_group("the source")
    source.add_argument("--start-url", metavar="URL", help="where a crawl starts (default: PAGE)")
    source.add_argument("--query-url", metavar="URL", help="a search address with {query} in it")
    source.add_argument("--render", choices=["layout", "live", "none"], help=f"{RENDER}; none asks for a feed")
    source.add_argument("--post", metavar="BODY", help="ask for a feed with this JSON, or these fields of a form")
    source.add_argument("--keep-folded", action="store_true", help='leave tabs, accordions and "Read more" closed')
    source.add_argument("--query-form", metavar="INPUT", help="the name of the search box on PAGE or at --start-url")

    onward = parser.add_argument_group("beyond one page")
    onward.add_argument(
        "--next", metavar="TEXT", help='what the next control says: "Next", "Load more", or 2; in a feed, its key'
    )
    onward.add_argument("--scroll", action="store_true", help="more records come as the list is scrolled")
    for option, value, does in (
        ("--detail", "FIELD=WRAPPER", "add the fields of the page behind a link field"),
        ("--key", "FIELD", "what a record is known by, in a crawl and from one to the next; _url is its page"),
        ("--follow", "LINK", "follow the links like this one, by its text or address, on PAGE or at --start-url"),
    ):
        onward.add_argument(option, action="append", default=[], metavar=value, help=does)
    onward.add_argument(
        "--sitemap", metavar="URL", help="crawl the pages of this sitemap, or of the site's at this root"
    )
    onward.add_argument("--match", metavar="REGEX", help="only those pages of the sitemap whose address has this in it")
    onward.add_argument("--newest-first", action="store_true", help="changes may stop at a page with nothing new")
    onward.add_argument("--newest-only", action="store_true", help="the list drops old records, so none is ever gone")

    fields = parser.add_argument_group("single fields")
    for option, value, does in (
        ("--parse", "KIND", "emit a price, number, date, paragraphs or html in place of the text"),
        ("--order", "DMY", "read a date in numbers as DMY, MDY or YMD, where its page leaves that open"),
        ("--zone", "ZONE", "take a time to be in this zone, such as Europe/Berlin"),
        ("--selector", "CSS", "take the value from this element of the record"),
        ("--pattern", "REGEX", "take the pattern's first group, or its whole match"),
    ):
        fields.add_argument(option, action="append", default=[], metavar=f"NAME={value}", help=does)

    method = parser.add_argument_group("the method")
    method.add_argument("--engine", choices=["default", "vex", "deepdesign"], help="the last two are baselines")
    for option, does in (
        ("--tolerance", "how unlike the example's markup a record's may be, 0 to 1"),
        ("--grouping", "how far apart the values of one list may be, 0 or more"),
        ("--optionality", "the least share of the fields that a record must have, 0 to 1"),
    ):
        method.add_argument(option, type=float, metavar="X", help=does)


def _learn_all(parser: _Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a wrapper's name and an address on each line")
    parser.add_argument("--like", required=True, metavar="WRAPPERS", help=LIKE)
    parser.add_argument("--replace", action="store_true", help="also learn those afresh that exist")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each source")


def _suggest(parser: _Parser) -> None:
    parser.add_argument("page", metavar="PAGE", help="a URL or a file")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each table")
    parser.add_argument("--render", choices=["layout", "live"], help=RENDER)
    parser.add_argument("--name", default="source", help="the wrapper's name, in the commands and the access file")


def _health(parser: _Parser) -> None:
    parser.add_argument(
        "name", nargs="?", metavar="NAME", help="only this vertical, or this wrapper with all its arguments"
    )
    parser.add_argument("--json", action="store_true", help="print a JSON object for each wrapper")
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write a report, with trends and pictures")
    parser.add_argument("--accept", action="store_true", help="take NAME's latest crawls as the new normal")
    _state(parser)


def _state(parser: _Parser) -> None:
    parser.add_argument("--state", type=Path, metavar="DIR", help=STATE)
    parser.add_argument("--history", metavar="URL", help="default: $VEXSPIDER_HISTORY, or SQLite in the state folder")


def _crawl(parser: _Parser) -> None:
    scrapy = parser.add_argument_group("passed on to `scrapy crawl`, like any other of its options")
    for option, value, does in (
        (
            "-a",
            "NAME=VALUE",
            "url, query, urls or queries (a file, one a line), sitemap, match, max_pages or changes=1",
        ),
        ("-O", "FILE", "write the records to FILE; its ending chooses the format"),
        ("-o", "FILE", "add the records to FILE"),
        ("-s", "NAME=VALUE", "a setting"),
        ("-L", "LEVEL", "the log level"),
    ):
        scrapy.add_argument(option, action=_ForScrapy, dest="scrapy", default=[], metavar=value, help=does)
