"""An invented library of papers: a list with advertisements and a pager, and a page for each paper."""

from html import escape

TOPICS = ["Tide Tables", "Fern Spores", "Bell Metal", "Salt Marshes", "Rope Twist", "Moth Wings", "Canal Locks"]
OTHER_TOPICS = ["Glass Eels", "Peat Smoke", "Slate Roofs", "Kite Strings", "Owl Pellets"]
PEOPLE = ["Ines Varga", "Tom Okafor", "Mei Lindqvist", "Raul Petit", "Ada Brennan", "Yusuf Kaya", "Noor Haddad"]
VENUES = ["Coastal Notes", "Field Letters", "Foundry Review"]


def papers(topics=TOPICS):
    return [
        {
            "title": f"{'A Study of' if n % 2 else 'Notes on'} {topic}",
            "authors": [PEOPLE[(2 * n + k) % len(PEOPLE)] for k in range(1 + (n + 1) % 3)],
            "year": str(2001 + 3 * n),
            "price": f"${10 + 3 * n}.50",
        }
        for n, topic in enumerate(topics)
    ]


def page(content):
    return (
        "<!doctype html><html lang=en><meta charset=utf-8><title>Pier Library</title>"
        "<style>body{font:15px sans-serif}h3,p{margin:3px 0}li,article{margin:12px 0}</style>"
        f"<header><h1>Pier Library</h1><a href=/>Home</a> <a href=/help>Help</a></header><main>{content}</main>"
        "<footer>Open every day but Monday</footer>"
    )


def item(paper, number=0, classes="paper", extra=""):
    authors = ", ".join(f"<a href=/people/{PEOPLE.index(name)}>{name}</a>" for name in paper["authors"])
    price = f"<p class=price><b>{paper['price']}</b></p>" if paper["price"] else ""
    return (
        f"<li class='{classes}'><h3><a href=/papers/{paper['title'].split()[-1]}>{escape(paper['title'])}</a></h3>"
        f"<p class=by>{authors}</p><p class=venue>{VENUES[number % 3]}, {paper['year']} (print)</p>{price}{extra}</li>"
    )


def advert(title, **how):
    return item({"title": title, "authors": PEOPLE[:1], "year": "2020", "price": "$99.00"}, **how)


def items(topics=TOPICS):
    return [item(paper, number) for number, paper in enumerate(papers(topics))]


def listing(entries, *, before="", after=""):
    return page(f"{before}<ul class=papers>{''.join(entries)}</ul>{after}")


def redesigned(topics=TOPICS):
    """Nothing of the old look is left, not even the form of its values."""
    card = "<tr><td><tt>{price}</tt><td><i>{title}</i></tr>"
    rows = [{"title": f"{n}/{topic.upper()}", "price": f"{n + 4} crowns"} for n, topic in enumerate(topics)]
    return f"<!doctype html><title>Stock</title><table>{''.join(map(card.format_map, rows))}</table>", rows


def detail(request):
    word = request.path.rpartition("/")[2]
    return page(f"<h2>All about {word}</h2><p>Shelf mark: <span class=shelf>QX-{len(word)}{ord(word[0])}</span></p>")
