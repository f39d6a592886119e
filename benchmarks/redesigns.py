"""Invented lists, each in several seeded designs, as labelled sources. The labelled sites have few redesigns.

A design may drop a field, show ones that were not taught, and put the like of the records in a sidebar. None is of
single-record pages: invented ones have too little stray text, and teach the judge to trust what it finds on real ones.
"""

import json
import random
import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from benchmarks.invented_records import Record, Site, sentence

SITES, LATER = 72, 3
KEPT, UNTAUGHT = 0.85, 0.5  # the chances that a later design shows a taught field, and that any shows another
DATES = ("%B %d, %Y", "%m/%d/%Y", "%Y-%m-%d", "%d %b %Y", "%b %d, %Y", "%Y-%m-%d %H:%M")
BUTTONS = ("Read more", "Details", "View", "Save", "Share this", "Add to List")
MENU = ("Home", "Archive", "Categories", "About", "Contact", "Help", "Sign In", "Latest News")
OTHERS = ("Related", "You may also like", "Recently Added", "Most Popular")
PICTURE = "<svg xmlns='http://www.w3.org/2000/svg' width='400' height='300'/>"
PAGE = (
    "<!doctype html><meta charset=utf-8><title>{}</title><body style='font:{}px sans-serif'>"
    "{}<div style=display:flex;gap:30px>{}</div>{}"
)

T = TypeVar("T")


class Design:
    """One way to show a site."""

    def __init__(self, site: Site, seed: str, *, is_first: bool) -> None:
        self._site, self._seed = site, seed
        chance = random.Random(seed)
        names = [*site.fields, "summary", "image"]
        chances = {name: (1.0 if is_first else KEPT) if name in site.taught else UNTAUGHT for name in names}
        self.shown = {"title", "url", *(name for name in names if chance.random() < chances[name])}
        places = {name: number + chance.gauss(0, 1.2) for number, name in enumerate(site.fields)}
        for earlier, name in pairwise(site.fields):
            if site.fields[name].is_lesser and chance.random() < 0.9:
                places[name] = places[earlier] + 0.01
        self._order = sorted(self.shown.intersection(site.fields), key=places.__getitem__)
        self._form = chance.choice(["line", "line", "stack", "facts", "table"])
        self._naming = chance.choice(["named", "named", "hashed", "none"])
        is_captioned = {"facts": 1.0, "table": 1.0}.get(self._form, chance.choice([0.0, 0.3, 0.7]))
        self._captions = {name: chance.choice(own.captions.split("|")) for name, own in site.fields.items()}
        # A bare number says nothing to a reader, so no design has one.
        bare = {
            n for n in site.fields if chance.random() > is_captioned and not str(site.fields[n].make(chance)).isdigit()
        }
        self._bare, self._linked = bare, {name for name in site.fields if chance.random() < 0.75}
        self._colon, self._joint = chance.choice([":", ":", ""]), chance.choice([" · ", " | ", " ", " "])
        self._date, self._sentences = chance.choice(DATES), chance.choice([1, 1, 2, 4])
        self._button = chance.choice(BUTTONS) if chance.random() < 0.55 else ""
        self._folder = random.Random(site.name if chance.random() < 0.75 else seed).choice(
            ["item", "view", "p", "2024"]
        )

    def _choice(self, what: str, options: Sequence[T]) -> T:
        """The same on each of the design's pages."""
        return random.Random(f"{self._seed} {what}").choice(options)

    def _tag(self, name: str, tags: str, inner: str) -> str:
        tag, word = (
            self._choice(name, tags.split()),
            self._choice(f"{name} word", [name, self._captions.get(name, name)]),
        )
        hashed = "".join(random.Random(self._seed + name).choices("bcdfghjkmnpqrstvwxz", k=5))
        named = {"named": f' class="entry-{_slug(word)}"', "hashed": f" class={hashed}", "none": ""}[self._naming]
        size = self._choice(f"{name} size", [85, 100, 100, 100, 115]) if name in self._site.fields else 0
        style = f" style=font-size:{size}%;color:{self._choice(f'{name} colour', ['#111', '#777', '#a22'])}" * bool(
            size
        )
        return f"<{tag}{named}{style}>{inner}</{tag}>"

    def values(self, record: Record) -> Record:
        """As the design shows them."""
        own = {name: value.strftime(self._date) if isinstance(value, date) else value for name, value in record.items()}
        own["summary"] = " ".join(record["sentences"][: self._sentences])
        own |= {"url": f"/{self._folder}/{_slug(own['title'])}", "image": f"/picture.svg?{_slug(own['title'])}"}
        return {name: value if name in self.shown else None for name, value in own.items()}

    def _value(self, name: str, value: str | list[str]) -> str:
        folder = self._site.fields[name].folder * (name in self._linked or isinstance(value, list))
        items = value if isinstance(value, list) else [value]
        linked = (f"<a href=/{folder}/{_slug(item)}>{item}</a>" if folder else item for item in items)
        return self._tag(name, "span span b i", self._choice("list", [" ", ", "]).join(linked))

    def _facts(self, own: Record, names: Sequence[str]) -> str:
        pairs = [(self._captions[n] + self._colon, n, self._value(n, own[n])) for n in names if own[n]]
        if self._form == "facts":
            box, row = self._choice("facts", [("dl", "<dt>{}<dd>{}"), ("table", "<tr><th>{}<td>{}")])
            return self._tag("facts", box, "".join(row.format(caption, value) for caption, _, value in pairs))
        caption = self._choice("caption", ["{} ", "<span>{}</span> ", "<b>{}</b> "])
        parts = [caption.format(text) * (name not in self._bare) + value for text, name, value in pairs]
        if self._form == "stack":
            return "".join(f"<div>{part}</div>" for part in parts)
        return self._tag("meta", "div p", self._joint.join(f"<span style=margin-right:8px>{p}</span>" for p in parts))

    def _body(self, own: Record, title: str) -> str:
        first, last = self._choice("above", [0, 0, 0, 1]), self._choice("below", [None, None, -1])
        middle = self._order[first:last]
        above, below = self._order[:first], self._order[first + len(middle) :]
        summary = self._tag("summary", "p div", own["summary"]) if own["summary"] else ""
        parts = [self._facts(own, middle), summary][:: self._choice("summary first", [1, 1, -1])]
        button = f"<div><a href={own['url']}>{self._button}</a></div>" * bool(self._button)
        return self._facts(own, above) + title + "".join(parts) + self._facts(own, below) + button

    def _picture(self, own: Record) -> str:
        side = self._choice("picture", [60, 120, 220])
        return f"<img src={own['image']} width={side} height={side}>" if own["image"] else ""

    def _row(self, own: Record) -> str:
        title = f"<a href={own['url']}>{own['title']}</a><div>{own['summary'] or ''}</div>"
        values = (self._value(name, own[name]) if own[name] else "" for name in self._order)
        return "<tr><td>" + "<td>".join([self._picture(own), title, *values, f"<button>{self._button}</button>"])

    def listing(self, records: Sequence[Record]) -> str:
        if self._form == "table":
            head = ["", self._choice("head", ["Name", "Title"]), *(self._captions[name] for name in self._order), ""]
            return f"<table><tr><th>{'<th>'.join(head)}{''.join(map(self._row, records))}</table>"
        is_grid = self._choice("grid", [False, False, True])
        box = f"<div style={'width:250px;margin:8px' if is_grid else 'display:flex;gap:12px;margin:12px'}>{{}}</div>"

        def item(own: Record) -> str:
            title = self._tag("title", "h2 h3 h4 div strong", f"<a href={own['url']}>{own['title']}</a>")
            return self._tag(
                "item", "article div section", box.format(f"{self._picture(own)}<div>{self._body(own, title)}</div>")
            )

        return (
            f"<div style={'display:flex;flex-wrap:wrap' if is_grid else 'margin:0'}>{''.join(map(item, records))}</div>"
        )

    def _teasers(self, records: Sequence[Record]) -> str:
        names = self._order[: self._choice("teased", [0, 1, 2, 3])]
        items = (
            f"<div><div><a href={own['url']}>{own['title']}</a></div>"
            f"{' '.join(self._value(name, own[name]) for name in names if own[name])}</div>"
            for own in records
        )
        return f"<div><h3>{self._choice('others', OTHERS)}</h3><div>{''.join(items)}</div></div>"

    def _index(self, name: str) -> str:
        values = (f"<div>{self._value(name, value)}</div>" for value in self._site.pools[name])
        return f"<div><h3>{self._captions[name]}</h3>{''.join(values)}</div>"

    def page(self, content: str, others: Sequence[Record]) -> str:
        site, menu = self._site, random.Random(self._seed).sample(MENU, 5)
        indexes = (self._index(name) for name in site.pools if site.fields[name].folder)
        tag = self._choice("sidebar", ["", "", "aside", "div", "div"])
        sidebar = f"<{tag} style=width:280px>{self._teasers(others)}{''.join(indexes)}</{tag}>" * bool(tag)
        columns = [f"<div style=width:860px>{content}</div>", sidebar][:: self._choice("side", [1, 1, -1])]
        links = " ".join(f"<a href=/{_slug(word)}/>{word}</a>" for word in menu)
        top = self._tag("site", "h1 div div", f"<a href=/>{site.name}</a>") + self._tag("menu", "nav div", links)
        top, end = self._tag("top", "header div", top), self._tag("end", "footer div", f"© 2024 {site.name}")
        return PAGE.format(site.name, self._choice("type", [14, 16, 18]), top, "".join(columns), end)


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-")


def _page(site: Site, design: Design, chance: random.Random, role: str) -> tuple[str, list[Record]]:
    others = [design.values(site.record(chance)) for _ in range(5)]
    if role == "broken":
        return design.page(f"<h1>About us</h1><p>{sentence(chance)}</p><p>{sentence(chance)}</p>", others), []
    count = chance.randint(5, 14)
    records = [design.values(site.record(chance, is_full=role == "train" and not n)) for n in range(count)]
    return design.page(design.listing(records), others), [{name: own[name] for name in site.taught} for own in records]


def write(folder: Path, scorer: Path) -> list[Path]:
    """The sources, laid out as the labelled ones are, with a link to their scorer above them."""
    written = []
    for seed in range(SITES):
        site, chance, pages = Site(seed), random.Random(seed), []
        (source := folder / "redesigns" / f"site{seed}").mkdir(parents=True, exist_ok=True)
        roles = [("train", 0), *(("later", number + 1) for number in range(LATER)), ("broken", seed % 2)]
        kinds = {name: {"url": "link", "image": "image"}.get(name, "text") for name in site.taught}
        for role, number in roles:
            html, records = _page(site, Design(site, f"{seed} {number}", is_first=not number), chance, role)
            pages.append({"name": (name := f"{role}{number}"), "role": role, "records": len(records)})
            (source / f"{name}.html").write_text(html, encoding="utf-8")
            (source / f"{name}.json").write_text(json.dumps(records))
            if role == "train":
                (source / "example.json").write_text(json.dumps({n: {kinds[n]: records[0][n]} for n in kinds}))
        fields = {name: {"kind": kind} for name, kind in kinds.items()}
        (source / "source.json").write_text(json.dumps({"fields": fields, "pages": pages}))
        (source / "picture.svg").write_text(PICTURE)
        written.append(source)
    if not (link := folder / scorer.name).exists():
        link.symlink_to(scorer)
    return written
