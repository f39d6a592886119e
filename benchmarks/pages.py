"""An invented shop with a light, a heavy and a long kind of page. No two pages have the same records."""

import json
import random
from functools import cache
from typing import Any

Record = dict[str, Any]

SIZES = {"light": 20, "heavy": 24, "long": 250, "json": 20}
"""Records a page."""
_WORDS = """amber anvil apron basalt birch bramble brass canvas cedar chalk cinder clover cobalt copper cotton dune
ember fennel fern flint garnet granite harbour hazel heron indigo ivory juniper kettle lantern larch linen maple marble
meadow moss nickel oak ochre olive orchard pewter pine quartz reed rowan russet saffron slate sorrel spruce tallow
thistle timber umber velvet walnut willow wicker yarrow"""
WORDS = _WORDS.split()


def _words(chance: random.Random, least: int, most: int) -> str:
    return " ".join(chance.choices(WORDS, k=chance.randint(least, most)))


def record(number: int) -> Record:
    """Its addresses are paths."""
    chance = random.Random(number)
    return {
        "title": _words(chance, 2, 6).title(),
        "maker": None if number % 7 == 3 else f"{_words(chance, 1, 2).title()} & Sons",
        "price": f"${chance.randint(3, 480)}.{chance.randint(0, 99):02}",
        "url": f"/item/{number}",
        "photo": f"/photos/{number}.png",
    }


def records(kind: str, page: int, size: int | None = None) -> list[Record]:
    size = size or SIZES[kind]
    made = [record(number) for number in range(page * size, (page + 1) * size)]
    return [{name: value for name, value in r.items() if name != "photo"} for r in made] if kind == "long" else made


def html(kind: str, page: int, size: int | None = None) -> str:
    size = size or SIZES[kind]
    body = "\n".join(_ITEMS[kind](number, record(number)) for number in range(page * size, (page + 1) * size))
    if kind == "long":
        heads = "".join(f"<th>{head}</th>" for head in ("Article", "Maker", "Price", "In stock"))
        body = f"<table class=stock><thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table>"
    else:
        body = f"<ol class=results>{body}</ol>"
    top, bottom = _surroundings(kind)
    pager = f"<nav class=pager><span>Page {page + 1}</span> <a href=/{kind}/{page + 1}>Next</a></nav>"
    return f"{top}<main><h1>Household goods</h1>{body}{pager}</main>{bottom}"


def _maker(values: Record) -> str:
    return f"<p class=maker>by <span>{values['maker'].replace('&', '&amp;')}</span></p>" if values["maker"] else ""


def _light(number: int, values: Record) -> str:
    badge = "<span class=badge>New in</span>" * (number % 11 == 5)
    return f"""<li class=card><article>
  <div class=photo><a href="{values["url"]}"><img src="{values["photo"]}" width=160 height=120 alt=""></a></div>
  <p class="stars stars-{number % 5 + 1}">{"<i class=star></i>" * 5}</p>
  <h3><a class=title href="{values["url"]}">{values["title"]}</a></h3>{_maker(values)}
  <div class=offer><p class=price>{values["price"]}</p>{badge}<p class=stock><i class=tick></i> In stock</p>
  <form><button type=submit class=button>Add to basket</button></form></div>
</article></li>"""


def _heavy(number: int, values: Record) -> str:
    chance = random.Random(-number)
    facts = "".join(
        f"<li class=fact><span class=key>{key}:</span> <span class=value>{_words(chance, 1, 3)}</span></li>"
        for key in ("Material", "Finish", "Pattern", "Room", "Care", "Range")[: 4 + number % 3]
    )
    swatches = "".join(
        f"<li class=swatch><a href=/item/{number}?shade={n}><span class=chip></span></a></li>" for n in range(6)
    )
    old = f"<s class=was>${chance.randint(481, 600)}.00</s>" * (number % 4 == 1)
    tracking = json.dumps({"id": number, "path": _words(chance, 40, 60)})
    popup = "".join(f"<div class=row><span>{_words(chance, 3, 8)}</span></div>" for _ in range(12))
    inner = f"""<div class=photo><a href="{values["url"]}"><img src="{values["photo"]}" width=160 height=120 alt=""></a>
  </div><div class=about><div class=heading><h2><a class=title href="{values["url"]}">{values["title"]}</a></h2>
  {_maker(values)}</div><div class=rating><span class="stars stars-{number % 5 + 1}">{"<i class=star></i>" * 5}</span>
  <span class=reader-only>{number % 5 + 1} out of 5</span> <a href=/reviews/{number}>{chance.randint(2, 900)}</a></div>
  <div class=offer><span class=price>{values["price"]}</span> {old}</div><ul class=facts>{facts}</ul>
  <ul class=swatches>{swatches}</ul><div class=popup>{popup}</div>
  <form><input type=hidden name=id value={number}><button type=submit class=button>Add to basket</button></form>
  </div>"""
    wrapped = "".join(f'<div class="box u{n} u{n + 20}">' for n in range(6)) + inner + "</div>" * 6
    return f"<li class=hit data-id={number} data-track='{tracking}'>{wrapped}</li>"


def _long(number: int, values: Record) -> str:
    maker = (values["maker"] or "").replace("&", "&amp;")
    return f"""<tr class={("even", "odd")[number % 2]}><td><a class=title href="{values["url"]}">{values["title"]}</a>
</td><td class=maker><span>{maker}</span></td><td class=price>{values["price"]}</td><td>{number * 37 % 90}</td></tr>"""


_ITEMS = {"light": _light, "heavy": _heavy, "long": _long}


@cache
def _surroundings(kind: str) -> tuple[str, str]:
    chance, heavy = random.Random(kind), kind == "heavy"

    def links(count: int) -> str:
        names = [_words(chance, 1, 3) for _ in range(count)]
        items = (
            f'<li class=entry><a href="/c/{name.replace(" ", "-")}"><span>{name}</span></a></li>' for name in names
        )
        return f"<ul class=links>{''.join(items)}</ul>"

    state = json.dumps([{"key": _words(chance, 8, 12)} for _ in range(2000 if heavy else 20)])
    menus = "".join(f"<div class=menu><b>{word}</b>{links(50)}</div>" for word in WORDS[: 12 * heavy])
    top = f"""<!doctype html><html lang=en><head><meta charset=utf-8><title>Household goods</title>
<link rel=stylesheet href=/{kind}.css><script>window.state = {state}</script></head>
<body><header><a href=/><img src=/photos/logo.png alt="The Dresser"></a>{menus}</header>
<aside><h4>Departments</h4>{links(150 if heavy else 50)}</aside>"""
    return top, f"""<footer>{links(80 if heavy else 8)}<p>The Dresser, open on weekdays</p></footer></body></html>"""


_RULES = """
body { margin: 0; font: 14px/1.4 sans-serif } header { display: flex; gap: 12px; padding: 12px }
aside { float: left; width: 220px } main { margin-left: 240px } footer { clear: both } ul, ol { list-style: none }
.menu .links, .popup { display: none } .card { display: inline-block; width: 240px; vertical-align: top }
.hit .photo { float: left } .about { margin-left: 180px; min-height: 130px } .swatch { display: inline-block }
.star, .tick, .chip { display: inline-block; width: 12px; height: 12px; background: #e90 } .maker { color: #555 }
.price { color: #a00; font-size: 18px; font-weight: bold } .was, .badge { font-size: 11px; color: #777 }
.reader-only { position: absolute; width: 1px; height: 1px; overflow: hidden } .odd { background: #f4f4f4 }
"""


@cache
def stylesheet(kind: str) -> str:
    """Most rules of a real site's sheet match nothing on any one page."""
    count = 4000 if kind == "heavy" else 1200
    rules = (f".{WORDS[n % 60]}-{n} > .u{n % 40}:hover {{ margin: {n % 9}px; color: #{n:06} }}" for n in range(count))
    return _RULES + "\n".join(rules)
