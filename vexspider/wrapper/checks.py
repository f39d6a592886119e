"""Texts of a wrapper that extraction would choke on, or misread, unless they have their form."""

import re
import warnings
from zoneinfo import available_timezones

from cssselect import SelectorError
from cssselect.parser import Attrib, Element
from cssselect.xpath import XPathExpr
from lxml import etree
from lxml.cssselect import LxmlHTMLTranslator

from vexspider.page.patterns import written_out

LONGEST_PATTERN, LONGEST_SELECTOR = 10_000, 1000  # characters
MOST_UNROLLED = 50_000

WRAPPER_NAME = re.compile(r"\w[\w.-]*")
_PATTERN_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{(?P<least>[0-9]+),?[0-9]*\}|.", re.DOTALL)
_IMAGE_LOOK = re.compile(r"image [0-9]{1,2} [0-9]{1,2}")


def check_field_name(name: str) -> str:
    if not re.fullmatch(r"[^\W_][\w .-]*", name):
        raise ValueError(f"{name!r} is no field name: start with a letter or digit, and go on with those or _ - .")
    return name


def check_wrapper_name(name: str) -> str:
    """It becomes the name of a file, and of a folder of revisions."""
    if not WRAPPER_NAME.fullmatch(name):
        raise ValueError(f"{name!r} is no wrapper name: start with a letter or digit, and go on with those or _ - .")
    return name


def check_query_url(url: str) -> str:
    """Without its `{query}`, every query would get the same page."""
    if "{query}" not in url or not url.lower().startswith(("http://", "https://")):
        raise ValueError("should be a URL with {query} in it, like https://shop.example/search?q={query}")
    return url


def check_zone(zone: str) -> str:
    """Gives the name in the database's own letter case."""
    if not (name := next((name for name in available_timezones() if name.casefold() == zone.casefold()), None)):
        raise ValueError(f"{zone[:60]!r} is no time zone: name one like Europe/Berlin")
    return name


def check_look(look: str) -> str:
    if look.split()[:1] == ["image"] and not _IMAGE_LOOK.fullmatch(look):
        raise ValueError("an image's look is two small whole numbers, like 'image 7 8'")
    return look


def check_pattern(pattern: str) -> str:
    if len(pattern) > LONGEST_PATTERN or len(whole := written_out(pattern)) > LONGEST_PATTERN:
        raise ValueError(f"a pattern has at most {LONGEST_PATTERN} characters")
    try:
        # Python only warns of `[[:digit:]]`, and then reads it as something else.
        with warnings.catch_warnings(action="error", category=FutureWarning):
            re.compile(whole)
    except (re.error, OverflowError, FutureWarning) as error:
        raise ValueError(f"not a regular expression: {error}") from error
    except RecursionError as error:
        raise ValueError("not a regular expression: it is nested too deeply") from error
    if _unrolled_size(whole) > MOST_UNROLLED:
        raise ValueError(f"with its repeats written out, a pattern has at most {MOST_UNROLLED} characters")
    return pattern


def _unrolled_size(pattern: str) -> int:
    """`regex`, which runs the pattern, compiles a copy of a repeat's body for each time that it must match."""
    sizes, last = [0], 0
    for token in _PATTERN_TOKEN.finditer(pattern):
        if token[0] == "(":
            sizes.append(0)
        elif token[0] == "+" or token["least"]:
            sizes[-1] += last * int(token["least"] or 1)
        else:
            last = sizes.pop() if token[0] == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
    return sum(sizes)


def check_selector(selector: str) -> str:
    if len(selector) > LONGEST_SELECTOR:
        raise ValueError(f"a selector has at most {LONGEST_SELECTOR} characters")
    if re.search(r"[“”‘’]", re.sub(r"([\"']).*?\1", "", selector)):  # CSS takes them for letters of a name
        raise ValueError("write straight quotes, not curly ones")
    try:
        etree.XPath(_Translator().css_to_xpath(selector))
    except (SelectorError, etree.XPathError, ValueError) as error:
        raise ValueError(f"not a CSS selector: {error}") from error
    except RecursionError as error:
        raise ValueError("not a CSS selector: it is nested too deeply") from error
    return selector


class _Translator(LxmlHTMLTranslator):  # type: ignore[misc]
    """lxml notices an unknown namespace only once a page has an element to try it on."""

    def xpath_element(self, selector: Element) -> XPathExpr:
        return super().xpath_element(_plain(selector))  # type: ignore[no-any-return]

    def xpath_attrib(self, selector: Attrib) -> XPathExpr:
        return super().xpath_attrib(_plain(selector))  # type: ignore[no-any-return]


def _plain(selector: Element | Attrib) -> Element | Attrib:
    if selector.namespace:
        raise ValueError(f"a page has no namespace {selector.namespace!r}")
    return selector
