"""An invented tea shop, in several designs."""

import random

KINDS = ["Assam", "Sencha", "Oolong", "Rooibos", "Darjeeling", "Jasmine", "Matcha", "Keemun", "Gunpowder", "Ceylon"]
STYLES = ["Morning Blend", "First Flush Reserve", "Loose Leaf Caddy", "Smoked Winter Edition", "Garden Selection"]
GROWERS = ["Ida Marsh", "Tomas Reed", "Noor Haddad", "Wen Liu", "Pia Strand", "Omar Diallo", "Eva Novak"]
OTHER_KINDS = ["Bancha", "Puerh", "Nilgiri", "Yunnan", "Hojicha", "Lapsang", "Chamomile", "Verbena", "Tulsi", "Mate"]
OTHER_STYLES = ["Evening Infusion", "Spring Harvest Pouch", "Mountain Estate Tin", "Roasted Autumn Batch"]
OTHER_GROWERS = ["Ben Okafor", "Lena Voss", "Ravi Menon", "Sara Quist", "Hugo Blanc", "Mai Tran"]


def teas(count=8, *, later=False):
    """Later teas share no word and no price with the first ones."""
    kinds, styles, growers = (OTHER_KINDS, OTHER_STYLES, OTHER_GROWERS) if later else (KINDS, STYLES, GROWERS)
    return [
        {
            "name": f"{kinds[n % len(kinds)]} {styles[n % len(styles)]}",
            "grower": growers[n % len(growers)],
            "price": f"${11 + 3 * n + 40 * later}.{20 + 5 * n}",
            "picked": f"20{11 + n + 10 * later}-0{n % 9 + 1}-1{n % 9}",
        }
        for n in range(count)
    ]


def page(main, style="", title="Teas | Kettle Lane"):
    menu = "".join(f'<li><a href="/{word.lower()}">{word}</a></li>' for word in ["Home", "Teapots", "Gifts", "Contact"])
    return (
        f"<!doctype html><title>{title}</title><style>body{{font:15px sans-serif}}{style}</style>"
        f"<header><b>Kettle Lane</b><ul>{menu}</ul></header><main>{main}</main>"
        "<footer><p>Shipping and returns</p><p>Kettle Lane Trading Company</p></footer>"
    )


BLOCK = page("<h1>Security check</h1><p>Please confirm that you are not a robot.</p>", title="One moment")


def each(template, records):
    return "".join(template.format_map({name: value or "" for name, value in record.items()}) for record in records)


def listing(records):
    item = (
        '<li class="tea"><h3 class="name">{name}</h3><p class="grower">Grown by {grower}</p>'
        '<p class="price">{price}</p><p class="picked">{picked}</p></li>'
    )
    return page(f'<ul class="teas">{each(item, records)}</ul>', ".price{font-weight:bold;color:#b00}")


def renamed(records):
    item = (
        '<section class="x1"><div class="q"><div class="x2">{name}</div></div><div class="x3">Grown by {grower}</div>'
        '<div class="x4">{price}</div><div class="x5">{picked}</div></section>'
    )
    return page(f"<div>{each(item, records)}</div>", ".x2{font:bold 18px serif}.x4{font-weight:bold;color:#b00}")


def cards(records):
    item = "<article><b>{price}</b><h2>{name}</h2><footer><time>{picked}</time> · <i>{grower}</i></footer></article>"
    return page(f"<div>{each(item, records)}</div>", "main>div{display:flex;flex-wrap:wrap}article{width:280px}")


def table(records, columns=("name", "grower", "price", "picked"), *, headed=True):
    head = f"<tr>{''.join(f'<th>{column.title()}</th>' for column in columns)}</tr>" * headed
    row = f"<tr>{''.join(f'<td>{{{column}}}</td>' for column in columns)}</tr>"
    return page(f"<table>{head}{each(row, records)}</table>")


def tiles(records, places, *, heap):
    """Each value at its place in a tile. As a heap, the page looks the same, and is one shuffled run of siblings."""
    parts = []
    for number, record in enumerate(records):
        x, y = 20 + 300 * (number % 4), 160 + 140 * (number // 4)
        spots = [(name, dx + x * heap, dy + y * heap) for name, (dx, dy) in places.items() if record[name]]
        own = [
            f'<div style="position:absolute;left:{left}px;top:{top}px;font-weight:{700 if name == "name" else 400}">'
            f"{record[name]}</div>"
            for name, left, top in spots
        ]
        tile = f'<div class="tile" style="position:absolute;left:{x}px;top:{y}px;width:280px">{"".join(own)}</div>'
        parts += own if heap else [tile]
    if heap:
        random.Random(7).shuffle(parts)
    return page("".join(parts), "main{height:700px}")


def facts(count):
    """The page of one tea, whose few bare facts may pass for a list of records."""
    about = "A strong tea from the river plains, picked twice a year and rolled by hand. " * 3
    items = "".join(f"<li>{fact}" for fact in ["Black", "Loose", "Organic", "Malty"][:count])
    return page(f"<h1>Assam</h1><p>{about}</p><ul>{items}</ul>")


def unequal_columns(records):
    left, right = (each("<li class=tea><h3>{name}</h3><p>{price}</p></li>", own) for own in (records[:4], records[4:]))
    sides = f"<div class=a style=width:60%><ul>{left}</ul></div><div class=b style=width:40%><ul>{right}</ul></div>"
    return page(f"<div style=display:flex>{sides}</div>")
