"""Pages of an invented shop, for the tests of the Python API and the commands."""

import json
from html import escape

TITLES = ["Salt Roads", "The Quiet Harbour", "Notes on Ferns", "A Winter Atlas", "Glass and Iron", "Seven Small Rivers"]
OTHER_TITLES = ["Paper Lanterns", "The Last Orchard", "Maps of Nowhere", "Under the Larches"]
AUTHORS = ["Ines Varga", "Tom Okafor", "Mei Lindqvist", "Raul Petit", "Ada Brennan", "Yusuf Kaya"]
EXAMPLE = {"title": "Salt Roads", "author": "Ines Varga", "price": "$10.50"}
LOGIN = "<title>Sign in</title><h1>Please sign in</h1><form><input name=user><input type=password></form>"


def books(titles=TITLES):
    return [{"title": title, "author": AUTHORS[n], "price": f"${10 + 3 * n}.50"} for n, title in enumerate(titles)]


def page(content):
    return (
        "<!doctype html><html lang=en><meta charset=utf-8><title>Pier Books</title>"
        f"<header><h1>Pier Books</h1><a href=/>Home</a> <a href=/help>Help</a></header><main>{content}</main>"
        "<footer>Open every day but Monday</footer>"
    )


def cards(titles=TITLES):
    return "".join(
        f"<div class=book><h3><a href=/b/{n}>{escape(book['title'])}</a></h3>"
        f"<p class=author>{book['author']}</p><p class=price><b>{book['price']}</b></p></div>"
        for n, book in enumerate(books(titles))
    )


def listing(titles=TITLES):
    return page(cards(titles))


def scripted(titles=TITLES):
    fill = f"document.querySelector('main').innerHTML = {json.dumps(cards(titles))}"
    return f"{page('Loading')}<script>setTimeout(() => {{ {fill} }}, 200)</script>"


def table(titles=TITLES):
    rows = "".join("<tr>" + "".join(f"<td>{value}</td>" for value in book.values()) + "</tr>" for book in books(titles))
    return page(f"<table><tr><th>Title<th>Author<th>Price</tr>{rows}</table>")
