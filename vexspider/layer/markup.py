"""The rules by which markup becomes a layer, whether a browser or a plan makes it. capture.js is given them."""

import re

SKIPPED = ("head", "script", "style", "template", "link", "meta")
OPAQUE = ("select", "textarea", "svg", "canvas", "video", "audio", "object", "img", "input")
"""They are in the layer, and what is in them is not."""
LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy")
LAZY_SETS = ("data-srcset", "data-lazy-srcset")
LAZY_BACKGROUNDS = ("data-bg", "data-background", "data-background-image")
IMAGE_FILE = r"^[^\s/]*/\S*\.(avif|gif|jpe?g|png|webp)(\?\S*)?$"
"""Scripts keep a lazy image's address under many more names. It is taken from any, where there is no other."""
LONGEST_ATTRIBUTE = 1000  # characters
INVISIBLE = "[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"

FOR_THE_BROWSER = {
    "skipped": SKIPPED,
    "opaque": OPAQUE,
    "lazySources": LAZY_SOURCES,
    "lazySets": LAZY_SETS,
    "lazyBackgrounds": LAZY_BACKGROUNDS,
    "imageFile": IMAGE_FILE,
    "longestAttribute": LONGEST_ATTRIBUTE,
    "invisible": INVISIBLE,
}

_INVISIBLE = re.compile(INVISIBLE)


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def token_text(text: str) -> str:
    """That of a text node, as its token has it."""
    return " ".join(visible(text).split())
