"""A library's catalogue, under its first markup and under a renamed one."""

from itertools import product

_WORDS = product(
    ["Salt", "Quiet", "Amber", "Broken", "Northern", "Hollow", "Paper", "Iron"],
    ["Roads", "Harbour", "Winter", "Gardens", "Letters", "Tides", "Maps", "Bells", "Fields", "Doors"],
)
BOOKS = [{"title": f"The {a} {b}", "price": f"${7 + n * 3 % 31}.{10 + n}"} for n, (a, b) in enumerate(_WORDS)]
SIZE = 5
MARKUP = {
    "first": {"list": "ul", "item": "li", "row": "book", "title": "title", "price": "price", "pager": "pager"},
    "renamed": {"list": "div", "item": "div", "row": "xq", "title": "zk", "price": "wv", "pager": "jj"},
}


def rows(books, markup="first"):
    m = MARKUP[markup]
    return "".join(
        f"<{m['item']} class={m['row']} style='height: 90px'><h3 class={m['title']} style='margin: 0'>"
        f"<a href=/book/{BOOKS.index(book)}>{book['title']}</a></h3>"
        f"<div class={m['price']} style='color: #a00'>{book['price']}</div></{m['item']}>"
        for book in books
    )


def page(books, pager="", markup="first", after=""):
    m = MARKUP[markup]
    return (
        "<!doctype html><meta charset=utf-8><title>The Stacks</title><h1>The Stacks</h1><p>Books by post</p>"
        f"<{m['list']} id={m['row']}s>{rows(books, markup)}</{m['list']}><nav class={m['pager']}>{pager}</nav>"
        f"{after}<footer>Open on weekdays</footer>"
    )


def chunk(number):
    return BOOKS[(number - 1) * SIZE : number * SIZE]


def worded(number, last, link="?page={}"):
    previous = f"<a href={link.format(number - 1)}>‹ Previous</a> " * (number > 1)
    return previous + f"<a href={link.format(number + 1)}>Next ›</a>" * (number < last)


def numbered(number, last):
    return " ".join(f"<b>{n}</b>" if n == number else f"<a href=?page={n}>{n}</a>" for n in range(1, last + 1))


def year_of(number):
    return str(1950 + number)


def detail(number, markup="first"):
    m = MARKUP[markup]
    return (
        f"<!doctype html><title>A book</title><p>The Stacks</p><h1>{BOOKS[number]['title']}</h1>"
        f"<p class={m['title']}>Published: <span class={m['row']}>{year_of(number)}</span></p>"
        f"<p class={m['price']}>Shelf mark: <i>QB-{number + 100}</i></p><footer>Open on weekdays</footer>"
    )
