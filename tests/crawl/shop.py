"""A small tea shop to crawl."""

import json

TEAS = [
    {"name": "Smoked Mountain Black", "origin": "Fujian", "price": "$12.50"},
    {"name": "First Flush Garden", "origin": "Darjeeling", "price": "$18.00"},
    {"name": "Roasted Twig Green", "origin": None, "price": "$7.25"},
    {"name": "Thé des Quatre Vents", "origin": "Nilgiri", "price": "$9.90"},
    {"name": "Silver Bud White", "origin": "Yunnan", "price": "$24.00"},
    {"name": "Silver Bud White", "origin": "Yunnan", "price": "$24.00"},
]
MENU = [*TEAS[:5], {"name": "Iron Goddess Oolong", "origin": "Anxi", "price": "$15.75"}]
"""No two alike, so that a repair can know them again."""
BLOCKED = "<title>Access denied</title><h1>Access denied</h1><p>Your request looks automated.</p>"


def rows(teas):
    return "".join(
        f"<li class=tea><h3 class=name>{tea['name']}</h3>"
        + (f"<i class=origin>{tea['origin']}</i>" if tea["origin"] else "")
        + f"<div class=price style='color: #a00'>{tea['price']}</div></li>"
        for tea in teas
    )


def _page(shown, script=""):
    return (
        "<!doctype html><meta charset=utf-8><title>The Kettle</title><h1>The Kettle</h1><p>Loose leaf, by post</p>"
        f"<ul>{shown}</ul><footer>Open on weekdays</footer>{script}"
    )


def listing(teas=TEAS):
    return _page(rows(teas))


def scripted(teas=TEAS):
    """The same page, with its list filled in by a script."""
    fill = f"document.querySelector('ul').innerHTML = {json.dumps(rows(teas))}"
    return _page("", f"<script>setTimeout(() => {{ {fill} }}, 100)</script>")


def items(url, teas=TEAS):
    return [{**tea, "_url": url} for tea in teas]


def redesigned(teas=MENU):
    """Nothing is as it was but the values: each tea is one line of plain text."""
    lines = "".join(
        f"<p>Costs {tea['price']} a tin; "
        + (f"grown in {tea['origin']}; " if tea["origin"] else "")
        + f"ask for {tea['name']}</p>"
        for tea in teas
    )
    return f"<!doctype html><meta charset=utf-8><title>Kettle and Co</title><h2>Kettle and Co</h2><main>{lines}</main>"


def no_results():
    return _page("").replace("<ul>", "<p>No results found.</p><ul>")
