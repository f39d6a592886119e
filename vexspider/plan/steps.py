"""What tells one element from another: all that a stylesheet or the wrapper could select it by, and no more."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache

from vexspider.page.model import NAMING_ATTRIBUTES
from vexspider.plan.document import Attributes, image_address
from vexspider.wrapper.model import Wrapper

# The browser's own stylesheet, or the layer, goes by the values of these.
STYLING = (
    *("hidden", "open", "popover", "shadowrootmode", "slot", "type", "role", "dir", "colspan", "rowspan"),
    *("align", "color", "size", "face"),
)
_SERIAL = re.compile(r"\d{3}|[-_]\d+$")
_DIGITS = re.compile(r"\d+")
_NAME = re.compile(r"[.#]((?:[\w-]|\\.)+)")
_TEST = re.compile(r"""\[\s*([\w-]+)\s*(?:([~|^$*]?)=\s*(?:"([^"]*)"|'([^']*)'|([^\s\]]+))\s*[is]?\s*)?\]""")
_OPERATORS = {
    "": "^{}$",
    "~": r"(?<!\S){}(?!\S)",
    "|": "^{}(?:-|$)",
    "^": "^{}",
    "$": "{}$",
    "*": "{}",
}
# A bar's length or a picture's address differs in each record. 0 and 1 can hide an element, so they stay.
_MEASURE = re.compile(r"(?<=url\()[^)]*|(?:(?<=width:)|(?<=height:)|(?<=top:)|(?<=left:))\s*(?:[2-9]|[1-9]\d+)[.\d]*")
_THIN = ("0", "1", "2")
CACHED = 2**13


class Steps:
    """Serial numbers and ids count only if a rule names them, and other attributes only as far as a rule tests them."""

    def __init__(self, wrapper: Wrapper, stylesheets: Iterable[str]) -> None:
        selectors = [spec.selector or "" for spec in wrapper.fields.values()]
        rules = " ".join([*stylesheets, *selectors])
        self._names = {name.replace("\\", "") for name in _NAME.findall(f"{rules} {wrapper.model_dump_json()}")}
        tests = defaultdict(set)
        for name, operator, *values in _TEST.findall(rules):
            value = re.escape("".join(values).replace("\\", ""))
            tests[name.lower()].add(_OPERATORS[operator].format(value) if value else "^$")
        self._tests = {
            name: (re.compile("|".join(patterns), re.I), [re.compile(pattern, re.I) for pattern in patterns])
            for name, patterns in tests.items()
        }
        cut = {profile.cut.attribute for layout in wrapper.layouts for profile in layout.profiles.values()}
        self._watched = frozenset({"id", "style", "href", *STYLING, *NAMING_ATTRIBUTES, *tests, *cut}) - {"class", None}
        self._classes = lru_cache(CACHED)(self._classes_of)
        self.classed = lru_cache(CACHED)(lambda tag, names: self.of(tag, {"class": names}))
        """The step of an element that has no attribute but `class`."""
        self._trait = lru_cache(CACHED)(self._trait_of)

    def of(self, tag: str | None, attributes: Attributes) -> Hashable:
        if not attributes:
            return tag
        classes = self._classes(attributes.get("class"))
        if tag == "img":
            classes += _image_traits(attributes)
        if self._watched.isdisjoint(attributes):
            return (tag, classes) if classes else tag
        traits = []
        for name, value in attributes.items():
            if name == "href" and name not in self._tests:  # too many to cache
                traits.append("href=" if value else "href")
            elif name in self._watched and (trait := self._trait(name, value)):
                traits.append(trait)
        return (tag, classes, *traits) if classes or traits else tag

    def _classes_of(self, value: str | None) -> str:
        names = (name if name in self._names or not is_serial(name) else "9" for name in (value or "").split())
        return " ".join(sorted(set(names))) + self._passed("class", value or "")

    def _trait_of(self, name: str, value: str | None) -> str:
        value = value or ""
        passed = self._passed(name, value)
        if name == "id":
            return f"#{value}{passed}" if value in self._names else passed
        if name == "style":
            return _MEASURE.sub("", value) + passed
        if name in STYLING:
            return f"{name}={value}"
        if name in NAMING_ATTRIBUTES:
            return f"{name}={_DIGITS.sub('9', value)}{passed}"
        return f"{name}{'=' * bool(value.strip())}{passed}"

    def _passed(self, name: str, value: str) -> str:
        """Which attribute selectors the value meets."""
        if name not in self._tests or not self._tests[name][0].search(value):
            return ""
        return "".join(f"[{number}" for number, test in enumerate(self._tests[name][1]) if test.search(value))


def is_serial(name: str) -> bool:
    return bool(_SERIAL.search(name))


def _image_traits(attributes: Attributes) -> str:
    """Whether there is a picture at all, and whether it is a spacer."""
    address = image_address("img", attributes)
    thin = attributes.get("width") in _THIN or attributes.get("height") in _THIN
    return "!" * (not address) + ":" * address.startswith("data:") + "|" * thin
