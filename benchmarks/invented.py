"""Seeded lists of notices, as offices that edit their pages by hand set them: in tables, lists, paragraphs and lines.

The labelled sites have few records that nothing wraps, and few values that records share. These have many.
"""

import html
import random
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path

from vexspider.browser import Download, Renderer

WORDS = ("Assam", "O'Dell", "Pine Ridge", "North-West", "21st Street", "Mill Co.", "Harbour (Pier 12)", "Lee, Ltd.")
TOWNS = ("Eastwick", "Northfield", "Port Ellis", "Upper Marsh")
OFFICES = ("Roads", "Water", "Parks", "Planning", "Harbour", "Schools", "Housing", "Markets", "Waste", "Libraries")
NAMES = ("{} to {}", "Sale of {}", "{} and {}, jointly", "{}", "In the matter of {}")
NUMBERS = ("{y}-{n}", "B{n}{y}", "20{y}-{code}-{n:05}", "{code} {y}-{n}", "{n}{y}", "{n} {code} 20{y}")
DATES = ("%B %d, %Y", "%m/%d/%Y", "%m/%d/%y", "%Y-%m-%d", "%d %b %Y", "%m-%d-%y", "%d.%m.%Y")
LINES = (
    "<a>{number}</a>{sign}{name}",
    "<a>{number}{sign}{name}</a>",
    "<a>{name}</a> ({number})",
    "<a>{name}, No. {number}</a>",
    "No. <a>{number}</a>{sign}<i>{name}</i>",
    "<b>{name}</b><br>File No. {number} <a>PDF</a>",
    "<a>{name}</a><br>{number}",
    "{number} <a>{name}</a> [{size} KB]",
    "<a><b>{number}</b></a><br>{name}<br>{town}",
    "{number}:<br><a href=/s/{size}><i>Summary</i></a><br><a>{name}</a>",
    "<span class=n>{name}</span> <span class=d>{number}</span> <a>Notice</a>",
)
DATED = ("{} ({{date}})", "{}<br>Filed: {{date}}", "{} <small>{{date}}</small>", "{{date}} {}", "<b>{{date}}</b>: {}")
CELLS = (
    ("<a>{number}</a>", "{name}"),
    ("{number}", "{name}", "<a>View</a>"),
    ("<a>{name}</a><br>{number}", "{town}"),
    ("{town}", "<a>{number}</a>", "<b>{name}</b> {note}"),
    ("<a>{number}{sign}{name}</a>", "{note}"),
)
HEADINGS = ("<h3>{}</h3>", "<p><b>{}</b></p>", "<h4>Filed on {}</h4>", "<div class=day>{} Notices</div>")
# What holds all records of a day or an office, and what holds one.
FORMS = (
    ("<table>{}</table>", None),
    ("<table>{}</table>", None),
    ("<table>{}</table>", "<tr><td>{}<tr><td>From {{town}}. {{note}}"),
    ("<ul>{}</ul>", "<li>{}</li>"),
    ("<dl>{}</dl>", "<dt>{}</dt><dd>From {{town}}. {{note}}</dd>"),
    ("{}", "<p>{}</p>"),
    ("{}", "{}<br><br>"),
    ("{}", "{}<br><br>"),
)
PAGE = (
    "<!doctype html><title>Notices</title><div id=top><a href=/>Home</a> | <a href=/forms>Forms</a></div>"
    "<ul class=menu><li><a href=/2020>2020</a><li><a href=/rules.pdf>Rules</a></ul><div id=main><h1>Recent notices</h1>"
    "<p>Notices may be revised. See <a href=/n.pdf>Rule 12-3</a>.</p>{}<p>Last updated {}</p></div><div>© 2020</div>"
)

Record = dict[str, str]


def invented(seed: int) -> tuple[str, list[Record]]:
    """The page of the seed's site, and its records."""
    site, chance = random.Random(seed), random.Random(f"{seed} 0")
    (box, item), heading, is_shared = site.choice(FORMS), site.choice(HEADINGS), site.random() < 0.5
    number, spelling, sign = site.choice(NUMBERS), site.choice(DATES), site.choice([" - ", ", ", " ", ": "])
    if item:
        template = item.format(site.choice(("{}",) if is_shared else DATED).format(site.choice(LINES)))
    else:
        cells = [*site.choice(CELLS), *["{date}"] * (not is_shared)]
        template = "<tr><td>" + "<td>".join(site.sample(cells, len(cells)))
    template = template.replace("<a>", '<a href="{url}">').replace("{sign}", sign)
    day, records, days, count = date(2020, 12, 28), [], [], chance.choice([4, 6, 12, 25])
    offices = cycle(chance.sample(OFFICES, len(OFFICES))) if is_shared and seed % 2 else None
    while len(records) < count:
        day -= timedelta(chance.randint(1, 9))
        key, value = ("office", next(offices)) if offices else ("date", day.strftime(spelling))
        own = [_record(chance, number) | {key: value} for _ in range(chance.randint(1, 5))]
        days.append((value, "".join(template.format(**_shown(chance, record)) for record in own)))
        records += own
    return PAGE.format(_body(days, box, heading.format if is_shared else None, site), day.strftime(spelling)), records


def fields_of(seed: int, record: Record) -> dict[str, dict[str, str]]:
    """Those that the seed's example has: all, or for a third of the sites only the name and the day or office."""
    names = [name for name in record if seed % 3 or name not in ("number", "url")]
    return {name: {"kind": "link" if name == "url" else "text"} for name in names}


def _record(chance: random.Random, number: str) -> Record:
    parts = {"y": chance.randint(15, 21), "n": chance.randint(10, 9999), "code": chance.choice(["CA", "KA", "SP"])}
    name = chance.choice(NAMES).format(*chance.sample(WORDS, 2))
    return {"name": name, "number": number.format(**parts), "url": f"/n/{chance.randrange(10**6)}.pdf"}


def _shown(chance: random.Random, record: Record) -> dict[str, object]:
    note = chance.choice(["", "", "Granted.", "Withdrawn and filed again."])
    more = {"size": chance.randint(20, 900), "town": chance.choice(TOWNS), "note": note}
    return {name: html.escape(value) for name, value in record.items()} | more


def _body(days: Sequence[tuple[str, str]], box: str, heading: Callable[[str], str] | None, site: random.Random) -> str:
    if not heading:
        return box.format("".join(rows for _, rows in days))
    if "table" in box and site.random() < 0.5:
        return box.format("".join(f"<tr><td colspan=4>{heading(day)}{rows}" for day, rows in days))
    return "".join(heading(day) + box.format(rows) for day, rows in days)


def layer_path(folder: Path, seed: int) -> Path:
    return folder / "invented" / f"{seed}.json"


async def render(folder: Path, seeds: Sequence[int]) -> None:
    """Save the layers of each site's page that `folder` lacks."""
    if missing := [seed for seed in seeds if not layer_path(folder, seed).exists()]:
        (folder / "invented").mkdir(parents=True, exist_ok=True)
        async with Renderer() as renderer:
            for seed in missing:
                layer = await renderer.lay_out(Download("http://127.0.0.1:9/", invented(seed)[0]))
                layer.save(layer_path(folder, seed))
