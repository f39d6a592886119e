"""Pages whose values differ with their number."""

import random

FIRST = ["Amber", "Birch", "Cedar", "Dune", "Ember", "Flint", "Garnet", "Hazel", "Indigo", "Juniper", "Kelp", "Larch"]
SECOND = ["Kettle", "Lantern", "Basket", "Pitcher", "Blanket", "Trivet", "Ladle", "Mirror", "Bench", "Candle"]
STYLE = """<style>.price { color: #a00; font-weight: bold } .gone { display: none } [data-sold=yes] { display: none }
.sr { position: absolute; width: 1px; height: 1px; overflow: hidden } sup { font-size: 10px }</style>"""


def goods(page, count=8):
    chance = random.Random(page)
    names = chance.sample([f"{first} {second}" for first in FIRST for second in SECOND], count)
    return [
        {
            "name": name,
            "maker": f"{chance.choice(FIRST)}wood Works",
            "price": f"${chance.randint(10, 99)}.{chance.randint(10, 99)}",
            "id": 1000 * page + 100 + n,
            "n": n,
        }
        for n, name in enumerate(names)
    ]


def example(*names):
    return {name: goods(0)[0][name] for name in names}


def framed(body, head=STYLE):
    return (
        f"<!doctype html><title>Shop</title>{head}<h1>All goods</h1><main>{body}</main><footer><p>Open daily</footer>"
    )


def card(good):
    return (
        f"<li class='good good-{good['id']}' data-sold=no><h3><a href=../item/{good['id']}>{good['name']}</a></h3>"
        f"<p class=by><b>Maker:</b> <span>{good['maker']}</span></p><div class=price>{good['price']}</div></li>"
    )


def cards(page, one=card, count=8):
    return framed(f"<ul>{''.join(map(one, goods(page, count)))}</ul>")


def table(page, heads=("Name", "Maker", "Price")):
    rows = "".join(f"<tr><td>{g['name']}<td>{g['maker']}<td class=price>{g['price']}" for g in goods(page))
    return framed(f"<table><tr>{''.join(f'<th>{head}' for head in heads)}{rows}</table>")


def runs(page):
    return framed("".join(f"<h3>{g['name']}</h3>{g['maker']}<br><b class=price>{g['price']}</b>" for g in goods(page)))


def preformatted(page):
    lines = "".join(f"<b>{g['name']}</b>  {g['maker']}\n  <i>{g['price']}</i>\nsold\nsingly\n" for g in goods(page))
    return framed(f"<pre>{lines}</pre>")


def detail(page):
    good = goods(page)[0]
    facts = f"<dt>Maker</dt><dd>{good['maker']}</dd><dt>Price</dt><dd>{good['price']}</dd>"
    return framed(f"<h2>{good['name']}</h2><dl>{facts}</dl>")


def sections(page):
    found = goods(page)
    groups = (found[:2], found[2:6], found[6:]) if page % 2 else (found[:3], found[3:5], found[5:])
    return framed(
        "".join(
            f"<h2>{group[0]['maker']}</h2><ul>"
            + "".join(f"<li><h3>{g['name']}</h3><div class=price>{g['price']}</div></li>" for g in group)
            + "</ul>"
            for group in groups
        )
    )
