"""Seeded records of invented sites: goods, jobs, articles, events, people and papers."""

import random
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, NamedTuple

NOUNS = """harbour bridge orchard lantern market river garden engine valley winter library kitchen signal meadow copper
island timber festival railway council studio harvest compass canvas workshop network forest museum pattern shelter
budget season archive village window thunder ladder cellar granite ferry"""
VERBS = "opens meets returns finds keeps loses builds brings shows follows needs joins changes crosses"
ADJECTIVES = "quiet northern small early hidden modern open plain bright local second spare careful old common"
JOINING = "of the for with in a after on and to"
GIVEN = "Ida Tomas Noor Wen Pia Omar Eva Ben Lena Ravi Sara Hugo Mai Jonas Amara Felix Ines Kofi Yuki Marta"
FAMILY = "Marsh Reed Haddad Liu Strand Diallo Novak Okafor Voss Menon Quist Blanc Tran Ferreira Lindgren Abara Kowal"
FIRMS = "Works Ltd Group Partners Supply Labs Press Trading Inc. Systems"
ROLES = "Engineer Manager Assistant Analyst Editor Designer Officer Technician Lead Clerk"
REGIONS = "OR ME VT NM WI TN"

Record = dict[str, Any]
Maker = Callable[[random.Random], Any]


def _words(chance: random.Random, *kinds: str) -> str:
    return " ".join(chance.choice(kind.split()) for kind in kinds)


def _phrase(chance: random.Random, more: int) -> str:
    rest = (_words(chance, JOINING, *[ADJECTIVES] * (chance.random() < 0.4), NOUNS) for _ in range(more))
    return " ".join([_words(chance, *[ADJECTIVES] * chance.randint(0, 1), NOUNS, VERBS), *rest]).capitalize()


def _headline(chance: random.Random) -> str:
    return _phrase(chance, chance.randint(1, 3)) + chance.choice(
        ["", "", "", "", f": part {chance.randint(2, 9)}", "?"]
    )


def sentence(chance: random.Random) -> str:
    return _phrase(chance, chance.randint(2, 6)) + "."


def _article(chance: random.Random) -> str:
    more = chance.choice(["", "", f", {chance.randint(2, 60)} cm", f" {chance.randint(100, 900)}", " (Set of 2)"])
    return _words(chance, *[ADJECTIVES] * chance.randint(1, 2), NOUNS, NOUNS).title() + more


def _role(chance: random.Random) -> str:
    return chance.choice(["", "Senior ", "Junior ", "Part-time "]) + _words(chance, NOUNS, ROLES).title()


def _person(chance: random.Random) -> str:
    return _words(chance, GIVEN, FAMILY)


def _firm(chance: random.Random) -> str:
    return _words(chance, *[NOUNS] * chance.randint(1, 2), FIRMS).title()


def _place(chance: random.Random) -> str:
    return f"{_words(chance, NOUNS).title()}{_words(chance, 'ton field wick ford')}, {_words(chance, REGIONS)}"


def _price(chance: random.Random) -> str:
    return f"${chance.randint(3, 10 ** chance.randint(1, 3))}.{chance.choice(['00', '50', '95', '99'])}"


def _day(chance: random.Random) -> date:
    return date(2020, 1, 1) + timedelta(chance.randrange(1500))


def _code(chance: random.Random) -> str:
    return f"{_words(chance, NOUNS)[:2].upper()}-{chance.randint(100, 9999)}"


def _topic(chance: random.Random) -> str:
    return _words(chance, NOUNS).title()


def _tags(chance: random.Random) -> list[str]:
    return chance.sample(NOUNS.split(), chance.randint(1, 4))


def _count(chance: random.Random) -> str:
    return str(chance.randint(1, 10 ** chance.randint(1, 3)))


def _mail(chance: random.Random) -> str:
    return f"{_words(chance, FAMILY).lower()}@{_words(chance, NOUNS)}.example"


class Field(NamedTuple):
    make: Maker
    captions: str
    """Those that a design may give it, parted by bars. Each may name its class, too."""
    folder: str = ""
    """That of the pages which its values may link to."""
    few: bool = False
    """A site has only a few values of it."""
    is_lesser: bool = False
    """It is of the kind of the field before it, follows that, and is seldom taught."""


TOPIC = Field(_topic, "Category|In|Section|Filed under", "categories", few=True)
TAGS = Field(_tags, "Tags|Topics|Keywords", "tags")
UPDATED = Field(_day, "Updated|Edited on|Last change", is_lesser=True)
PLACE = Field(_place, "Location|Where|City")

KINDS: list[tuple[Maker, dict[str, Field]]] = [
    (
        _article,
        {
            "brand": Field(_firm, "Brand|Made by|Maker", "brands", few=True),
            "price": Field(_price, "Price|Now|Our price"),
            "postage": Field(_price, "Shipping|Postage|Delivery", few=True, is_lesser=True),
            "sku": Field(_code, "SKU|Item no.|Code"),
            "reviews": Field(_count, "Reviews|Ratings"),
            "stock": Field(_count, "In stock|Left|Quantity"),
            "category": TOPIC,
        },
    ),
    (
        _role,
        {
            "company": Field(_firm, "Company|Employer|At", "employers"),
            "location": PLACE,
            "salary": Field(_price, "Pay|Hourly rate|Salary"),
            "posted": Field(_day, "Posted|Added|Listed on"),
            "closes": Field(_day, "Closes|Apply by|Deadline", is_lesser=True),
            "reference": Field(_code, "Ref|Job no."),
            "tags": TAGS,
        },
    ),
    (
        _headline,
        {
            "author": Field(_person, "By|Author|Written by", "authors", few=True),
            "date": Field(_day, "Published|Posted on|Date"),
            "updated": UPDATED,
            "category": TOPIC,
            "comments": Field(_count, "Comments|Replies"),
            "tags": TAGS,
        },
    ),
    (
        _article,
        {
            "date": Field(_day, "When|Date|On"),
            "venue": Field(_firm, "Venue|At|Where", "venues", few=True),
            "city": PLACE,
            "host": Field(_person, "Host|With|Speaker", "people"),
            "price": Field(_price, "Tickets|From|Entry"),
            "category": TOPIC,
        },
    ),
    (
        _person,
        {
            "role": Field(_role, "Position|Role|Job title"),
            "employer": Field(_firm, "Organisation|Affiliation|Works at", "organisations"),
            "location": PLACE,
            "email": Field(_mail, "Email|Contact"),
            "joined": Field(_day, "Joined|Member since"),
        },
    ),
    (
        _headline,
        {
            "number": Field(_code, "No.|Report|Number"),
            "author": Field(_person, "Author|By", "people"),
            "publisher": Field(_firm, "Publisher|In|Source", few=True),
            "date": Field(_day, "Issued|Date|Released"),
            "updated": UPDATED,
            "pages": Field(_count, "Pages|Length"),
        },
    ),
]
"""What makes a record's title, and its further fields in their usual order."""


class Site:
    """What stays when a site is redesigned."""

    def __init__(self, seed: int) -> None:
        chance = random.Random(f"site {seed}")
        self._title, self.fields = KINDS[seed % len(KINDS)]
        self.name = _firm(chance)
        self.pools = {name: [own.make(chance) for _ in range(8)] for name, own in self.fields.items() if own.few}
        self._optional = chance.choice(list(self.fields))
        more = ["summary"] * (chance.random() < 0.5) + ["url", "image"][: chance.randint(0, 2)]
        wanted = [name for name, own in self.fields.items() if not own.is_lesser or chance.random() < 0.2]
        chosen = chance.sample(wanted, chance.randint(1, 4))
        self.taught = ["title", *(name for name in self.fields if name in chosen), *more]

    def record(self, chance: random.Random, *, is_full: bool = False) -> Record:
        record = {n: chance.choice(self.pools[n]) if own.few else own.make(chance) for n, own in self.fields.items()}
        if not is_full and chance.random() < 0.25:
            record[self._optional] = None
        return record | {"title": self._title(chance), "sentences": [sentence(chance) for _ in range(4)]}
