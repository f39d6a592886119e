"""What a value looks like, apart from where it stands: its kind, its shape and its words."""

import re
import unicodedata
from functools import lru_cache
from urllib.parse import urlsplit

from rapidfuzz.distance import Indel

from vexspider.page.terms import Kind

_SIGNS = "".join(c for c in map(chr, range(0x10000)) if unicodedata.category(c) == "Sc")
CURRENCY = (
    rf"(?:(?:\b[A-Z]{{1,3}} ?)?[{re.escape(_SIGNS)}]|[円元원]|\b[ء-ي]\.[ء-ي]\b\.?"
    r"|(?<![^\W\d])(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|"
    r"DKK|PLN|CZK|HUF|BRL|MXN|RUB|AED|NZD|SGD|HKD|KRW|THB|IDR|MYR|VND|ILS|SAR|EGP|ZAR|UAH|RON|BGN|HRK|RSD|BYN|KZT|TWD|"
    r"Rs\.?|Rp\.?|[Kk]r|zł|Kč|Ft|[Ll]ei|kn|TL|руб|грн|лв|(?:б\.)?р\.|تومان|ريال|บาท|đ)(?![^\W\d]))"
)
_SPACED = r"\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?"
AMOUNT = rf"(?:{_SPACED}|\d+(?:[.,'’٫٬]\d+)*)"
THOUSANDS = rf"(?<![^\W\d] ){_SPACED}"
"""A number whose thousands are parted by spaces. After a word, as in `Model 6 128`, it may be two numbers."""
_LONG_MONTH = "jan[uve]|feb[rb]|févr|mart|a[pv]r[ií]l|juil|au?g[ou]s|sept|o[ck]t[oóu]|novi?em|d[eé][cz]em"
_SHORT_MONTH = "jan|feb|fév|m[aä]r|a[pv]r|ma[yij]|ju[nl]|jui|au?g|aoû|sep|o[ck]t|nov|d[eé][cz]"
_MONTH = rf"(?i:(?:{_LONG_MONTH})[^\W\d]{{0,6}}|(?:{_SHORT_MONTH})[^\W\d]{{0,2}})\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?(?i:[ap]\.?m\b\.?))?"
_SPAN = r"(?:\d+|an?) (?:second|minute|min|hour|day|week|month|year)s?"
_DATE = "|".join(
    [
        r"\d{4}[-/.]\d\d?[-/.]\d\d?",
        rf"\d{{4}}-{_MONTH}-\d\d?",
        rf"\d\d?{_MONTH}\d{{4}}",
        r"\d\d?/\d\d?/(?:\d{4}|\d\d)",
        r"[01]\d/(?:19|20)\d\d",
        r"\d\d?(?:-|\. ?)\d\d?(?:-|\. ?)\d{4}",
        r"(?<![\w-])[0-3]?\d-[0-3]?\d-\d\d(?![\w-])",
        r"\d{4} ?年 ?\d\d? ?月(?: ?\d\d? ?日)?",
        rf"(?:{_DAY}[ -])?\b{_MONTH},?[ -](?:{_DAY},? )?\d{{4}}",
        rf"\b{_MONTH} {_DAY}(?![\d:/])",
        rf"{_DAY}[ -]{_MONTH}(?:-\d\d)?(?![^\W\d])",
        rf"{_SPAN}(?:,? {_SPAN})? ago",
    ]
)

KINDS: dict[Kind, re.Pattern[str]] = {
    "price": re.compile(rf"{CURRENCY} ?{AMOUNT}|(?<![\d.,]){AMOUNT}(?:,-)? ?{CURRENCY}"),
    "date": re.compile(rf"(?<!\d)(?:{_DATE})(?!\d)(?:(?:T|,? |,? at ){_TIME})?"),
    "time": re.compile(rf"(?<![\d:]){_TIME}"),
    "percent": re.compile(r"[-−+]?(?<![\d.,])\d+(?:[.,]\d+)? ?%"),
    "version": re.compile(r"(?<![\w.])v?\d+\.\d\d?\.\d+(?:[-.]?[^\W_]+)*"),
    "number": re.compile(rf"(?:(?<!\w)[-−+])?(?<![\d.,])(?:{THOUSANDS}|\d+(?:[.,'’]\d+)*)(?:[KkM]\b)?"),
    "phone": re.compile(r"(?<![\w(])(?:\+\d{1,3}[ .-]?)?(?:\(\d{2,4}\) ?|\d{2,4}[ ./-])\d{3,4}[ .-]\d{3,4}(?!\d)"),
    "email": re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
    "address": re.compile(  # a list of results may show its path as a trail
        r"(?:(?:https?://|www\.)\S+|(?<![\w.@-])[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,4}(?:/\S*|(?= › )))(?: › \S+)*"
    ),
}
IDENTIFIER = r"(?<![^\W_])(?=[\w./–-]{0,40}\d)[^\W_]+(?:[_./–-][^\W_]+|(?<=\d)[,:'’]\d+)*"
"""A word with a digit in it, as a whole: `25-cv-1733`."""
JOINT = re.compile(r"[,;] | & | and ")  # between the items of a list
LONGEST_TYPED = 120  # characters; a longer value is plain text
SHAPE_LENGTH = 14

_WORD = re.compile(r"[^\W\d_]+")
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_DECIMAL = re.compile(r"[\d.,]*\d[.,]\d\d?")
_PLACEHOLDER = re.compile(
    r"(?i)\W{0,2}(?:undefined|null|nan|n/a|tb[ad]|loading|lorem ipsum.*|\[object \w+\]|0+[.,]00)\W{0,3}"
    r"|.*(?:\{\{.*\}\}|\$\{.*\}).*|[-–—.…?*_ ]+"
)
_NAME_PART = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])")


@lru_cache(maxsize=2**15)
def kind_of(value: str) -> str:
    """One of `KINDS` if the whole value is of that kind, "placeholder" if it stands in for a value, or else "text"."""
    if len(value) <= LONGEST_TYPED:
        if _PLACEHOLDER.fullmatch(value):
            return "placeholder"
        for kind, pattern in KINDS.items():
            if pattern.fullmatch(value):
                return kind
    return "text"


@lru_cache(maxsize=2**15)
def shape_of(value: str) -> str:
    """`Buy new: $19.95` is `A: $9`: a run of words is `A` or `a` by its first letter, and a number is `9`."""
    worded = _PHRASE.sub(lambda words: "a" if words[0][0].islower() else "A", value[: 20 * SHAPE_LENGTH])
    if _DECIMAL.fullmatch(value):
        return "9.9"
    return _NUMBER.sub("9", worded)[:SHAPE_LENGTH]


def shape_likeness(first: str, second: str) -> float:
    """From 0 to 1, of two texts."""
    return Indel.normalized_similarity(shape_of(first), shape_of(second))


@lru_cache(maxsize=2**15)
def words_of(value: str) -> frozenset[str]:
    return frozenset(_WORD.findall(value[:300].casefold()))


@lru_cache(maxsize=2**15)
def characters_of(value: str) -> tuple[float, ...]:
    """The shares of the classes in `CHARACTERS`."""
    sample = value[:200]
    counts = [sum(map(test, sample)) for test in (str.isupper, str.islower, str.isdigit, str.isspace, str.isalpha)]
    upper, lower, digit, space, letters = counts
    rest = (letters - upper - lower, len(sample) - letters - digit - space)
    return tuple(count / max(len(sample), 1) for count in (upper, lower, digit, space, *rest))


CHARACTERS = ("upper", "lower", "digit", "space", "caseless", "other")


@lru_cache(maxsize=2**13)
def name_words(name: str) -> frozenset[str]:
    """The words in an identifier such as `productTitle-link`, in the singular."""
    return frozenset(word.casefold().removesuffix("s") for word in _NAME_PART.findall(name))


def masked(text: str) -> str:
    """A label as it recurs: in lower case, its numbers blanked."""
    return _NUMBER.sub("9", text.casefold())


@lru_cache(maxsize=2**15)
def url_shape(url: str) -> str:
    """`/item/red-mug-17.html?id=3` is `/item/*.html?id`: plain folder names stay, and the rest is `*`."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "*"
    if parts.scheme not in ("http", "https", "file"):
        return f"{parts.scheme}:"
    *folders, last = parts.path.split("/")
    kept = [folder if re.fullmatch(r"[a-z_]{0,14}", folder) else "*" for folder in folders[:5]]
    suffix = re.search(r"\.[a-z]{2,4}$", last)
    name = "*" + (suffix[0] if suffix else "") if last else ""
    key = re.match(r"[a-zA-Z_]+(?==)", parts.query)
    return "/".join([*kept, name]) + (f"?{key[0]}" if key else "") + ("#" if parts.fragment else "")
