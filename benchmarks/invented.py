"""Seeded lists of notices, as offices that edit their pages by hand set them: in tables, lists, paragraphs and lines.

The labelled sites have few records that nothing wraps, and few values that records share. These have many.
"""

import html
import random
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from pathlib import Path

from vexspider.browser import Download, Renderer

FIELDS = {"name": {"kind": "text"}, "number": {"kind": "text"}, "date": {"kind": "text"}, "url": {"kind": "link"}}
WORDS = ("Assam", "O'Dell", "Pine Ridge", "North-West", "21st Street", "Mill Co.", "Harbour (Pier 12)", "Lee, Ltd.")
TOWNS = ("Eastwick", "Northfield", "Port Ellis", "Upper Marsh")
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
# What holds all records of a day, and what holds one.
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


def invented(seed: int, page: int) -> tuple[str, list[Record]]:
    """One page of the seed's site, and its records."""
    site, chance = random.Random(seed), random.Random(f"{seed} {page}")
    (box, item), heading, is_shared = site.choice(FORMS), site.choice(HEADINGS), site.random() < 0.5
    number, spelling, sign = site.choice(NUMBERS), site.choice(DATES), site.choice([" - ", ", ", " ", ": "])
    if item:
        template = item.format(site.choice(("{}",) if is_shared else DATED).format(site.choice(LINES)))
    else:
        cells = [*site.choice(CELLS), *["{date}"] * (not is_shared)]
        template = "<tr><td>" + "<td>".join(site.sample(cells, len(cells)))
    template = template.replace("<a>", '<a href="{url}">').replace("{sign}", sign)
    day, records, days, count = date(2020, 12, 28), [], [], chance.choice([4, 6, 12, 25])
    while len(records) < count:
        day -= timedelta(chance.randint(1, 9))
        own = [_record(chance, number, day.strftime(spelling)) for _ in range(chance.randint(1, 5))]
        days.append((own[0]["date"], "".join(template.format(**_shown(chance, record)) for record in own)))
        records += own
    return PAGE.format(_body(days, box, heading.format if is_shared else None, site), day.strftime(spelling)), records


def _record(chance: random.Random, number: str, day: str) -> Record:
    parts = {"y": chance.randint(15, 21), "n": chance.randint(10, 9999), "code": chance.choice(["CA", "KA", "SP"])}
    name = chance.choice(NAMES).format(*chance.sample(WORDS, 2))
    return {"name": name, "number": number.format(**parts), "date": day, "url": f"/n/{chance.randrange(10**6)}.pdf"}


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


def layer_path(folder: Path, seed: int, page: int) -> Path:
    return folder / "invented" / f"{seed}.{page}.json"


async def render(folder: Path, seeds: Sequence[int]) -> None:
    """Save the layers of each site's two pages that `folder` lacks."""
    if missing := [(s, page) for s in seeds for page in (0, 1) if not layer_path(folder, s, page).exists()]:
        (folder / "invented").mkdir(parents=True, exist_ok=True)
        async with Renderer() as renderer:
            for seed, page in missing:
                layer = await renderer.lay_out(Download("http://127.0.0.1:9/", invented(seed, page)[0]))
                layer.save(layer_path(folder, seed, page))
