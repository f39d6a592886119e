"""The site that the manual calls https://shop.example."""

from urllib.parse import parse_qs, urlsplit

from tests.reader.shop import AUTHORS, OTHER_TITLES, TITLES, page

SECOND_PAGE = ["Ferns, Vol. 2", *OTHER_TITLES]
SEARCH = "<form action=/search><input name=q><button>Search</button></form>"
CARD = (
    "<div class=book><h3><a href=/b/{number}>{title}</a></h3><p class=author>{author}</p>"
    "<p class=details>Paperback, {year}</p><p class=price><b>{price}</b></p></div>"
)
REDESIGNED = "<p>For <tt>{price}</tt> we send you <i>{title}</i> by post</p>"


def books(second=False):
    titles, number, price = (SECOND_PAGE, 30, "${}.00") if second else (TITLES, 17, "${}.50")
    return [
        {"title": title, "price": price.format(10 - 2 * second + 3 * n), "number": number + n}
        | {"author": AUTHORS[n], "year": 2004 + n}
        for n, title in enumerate(titles)
    ]


def listing(second=False, card=CARD):
    pager = "<nav><a href=/new>Previous</a></nav>" if second else "<nav><a href=/new?page=2>Next</a></nav>"
    return page(f"{SEARCH}<section>{''.join(map(card.format_map, books(second)))}</section>{pager}")


def stock(site, card=CARD):
    for path in ("/new", "/search"):
        site.put(path, lambda request: listing("page" in parse_qs(urlsplit(request.path).query), card))
    for book in books() + books(second=True):
        isbn = f"978-0-00-0000{book['number'] - 17:02}-2"
        site.put(f"/b/{book['number']}", page(f"<h2>{book['title']}</h2><p>ISBN: <span class=isbn>{isbn}</span></p>"))
