"""What tells one element from another: all that a stylesheet or the wrapper could select it by, and no more."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from vexspider.page.model import NAMING_ATTRIBUTES, is_serial
from vexspider.plan.document import Attributes, image_address
from vexspider.wrapper.model import Wrapper

# The browser's own stylesheet, or the layer, goes by the values of these.
STYLING = (
    *("hidden", "open", "popover", "shadowrootmode", "slot", "type", "role", "dir", "colspan", "rowspan"),
    *("align", "color", "size", "face"),
)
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
    """Serial numbers and ids count only if a rule names them, and other attributes only as far as a rule tests them.

    Steps are kept in files, so none may depend on the order of a set.
    """

    @classmethod
    def for_styles(cls, stylesheets: Iterable[str]) -> "Steps":
        """By which elements are shown alike."""
        return cls(" ".join(stylesheets), "", (), all_classes=False)

    @classmethod
    def for_reading(cls, wrapper: Wrapper, stylesheets: Iterable[str]) -> "Steps":
        """By which they are read alike too."""
        rules = " ".join([*stylesheets, *(spec.selector or "" for spec in wrapper.fields.values())])
        cuts = {profile.cut.attribute or "" for layout in wrapper.layouts for profile in layout.profiles.values()}
        return cls(rules, wrapper.model_dump_json(), {*NAMING_ATTRIBUTES, *cuts}, all_classes=True)

    def __init__(self, rules: str, names: str, attributes: Collection[str], *, all_classes: bool) -> None:
        self._all_classes = all_classes
        self._names = {name.replace("\\", "") for name in _NAME.findall(f"{rules} {names}")}
        tests = defaultdict(set)
        for name, operator, *values in _TEST.findall(rules):
            value = re.escape("".join(values).replace("\\", ""))
            tests[name.lower()].add(_OPERATORS[operator].format(value) if value else "^$")
        self._tests = {
            name: (re.compile("|".join(patterns), re.I), [re.compile(pattern, re.I) for pattern in sorted(patterns)])
            for name, patterns in tests.items()
        }
        self._watched = frozenset({"id", "style", "href", *STYLING, *tests, *attributes}) - {"class"}
        self._classes = lru_cache(CACHED)(self._classes_of)
        self.classed = lru_cache(CACHED)(lambda tag, names: self.of(tag, {"class": names}))
        """The step of an element that has no attribute but `class`."""
        self._trait = lru_cache(CACHED)(self._trait_of)

    def of(self, tag: str | None, attributes: Attributes) -> str:
        if not attributes:
            return tag or ""
        step = f"{tag}{self._classes(attributes.get('class'))}"
        if tag == "img":
            step += _image_traits(attributes)
        if self._watched.isdisjoint(attributes):
            return step
        for name, value in attributes.items():
            if name == "href" and name not in self._tests:  # too many to cache
                step += "\thref=" if value else "\thref"
            elif name in self._watched and (trait := self._trait(name, value)):
                step += f"\t{trait}"
        return step

    def _classes_of(self, value: str | None) -> str:
        names = {name for name in (value or "").split() if self._all_classes or name in self._names}
        kept = {name if name in self._names or not is_serial(name) else "9" for name in names}
        return "".join(f" {name}" for name in sorted(kept)) + self._passed("class", value or "")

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


def _image_traits(attributes: Attributes) -> str:
    """Whether there is a picture at all, and whether it is a spacer."""
    address = image_address("img", attributes)
    thin = attributes.get("width") in _THIN or attributes.get("height") in _THIN
    return "!" * (not address) + ":" * address.startswith("data:") + "|" * thin
