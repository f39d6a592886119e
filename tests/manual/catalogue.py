"""The pages and feeds of https://shop.example that docs/data.md reads."""

import json

from tests.reader.shop import page
from tests.site import Reply

TITLES = {17: "Salt Roads", 18: "The Quiet Harbour", 19: "Seven Small Rivers", 20: "A Winter of Maps"}
ABOUT = {
    17: ["For nine centuries, salt came down from the hills.", "This book walks its way to the sea."],
    18: ["A town waits.", "The boats come home.", "Nobody counts them."],
}
CONTENTS = {
    17: {"": ["Preface"], "Inland": ["The pans", "Mules"], "The coast": ["Barges", "Last loads"]},
    18: {"": ["Low water", "The ferry", "Lamps"]},
}
FACTS = {
    17: {"Binding": "Paper", "Pages": "312", "Maps": "9"},
    18: {"Binding": "Cloth", "Pages": "96", "Translator": "Ida Voss"},
}
REVIEWS = {
    17: {"Mira": "Slow at first, and then hard to put down.", "Jonas": "Fine maps.", "Petra": "I gave away two."},
    18: {"Ansel": "Short and bright.", "Lotte": "Too calm."},
}
QUESTIONS = {
    "Do you ship abroad?": "To most of Europe.",
    "Can I return a book?": "Within a month.",
    "Do you wrap gifts?": "In brown paper, for nothing.",
}
NEWS = {"Open on Sundays": "<p>From <b>ten</b> to four.</p>", "New maps": "<p>Coasts &amp; rivers, at last.</p>"}


def joined(form, values):
    return "".join(form.format(*value if isinstance(value, tuple) else [value]) for value in values)


def book(number):
    parts = ((part and f"<h3>{part}</h3>", joined("<li>{}</li>", own)) for part, own in CONTENTS[number].items())
    return page(
        f"<h1>{TITLES[number]}</h1><div class=about>{joined('<p>{}</p>', ABOUT[number])}</div>"
        f"<h2>Contents</h2>{joined('{}<ol class=chapters>{}</ol>', parts)}"
        f"<h2>Facts</h2><dl>{joined('<dt>{}</dt><dd>{}</dd>', FACTS[number].items())}</dl>"
        f"<h2>Reviews</h2>{joined('<div class=review><b class=by>{}</b><p>{}</p></div>', REVIEWS[number].items())}"
    )


def stock(site):
    for number in ABOUT:
        site.put(f"/book/{number}", book(number))
    rows = [
        ("Edition", "Paperback", "Hardback", "Audio"),
        ("Price", "$10.50", "$24.00", "$18.00"),
        ("In stock", 4, 1, 9),
    ]
    site.put("/editions", page(f"<table>{joined('<tr><th>{}<td>{}<td>{}<td>{}', rows)}</table>"))
    site.put("/help", page(joined("<details><summary>{}</summary><p>{}</p></details>", QUESTIONS.items())))
    stated = [{"@type": "Book", "name": title, "isbn": f"978-0-00-0000{n}-2"} for n, title in reversed(TITLES.items())]
    shelf = joined("<div class=book><h3>{}</h3><p>In stock</p></div>", TITLES.values())
    site.put("/shelf", page(f"{shelf}<script type=application/ld+json>{json.dumps(stated)}</script>"))
    books = [{"id": number, "title": title} for number, title in TITLES.items()]
    for query, answer in {"": {"books": books[:3], "next": "?p=2"}, "?p=2": {"books": books[3:], "next": None}}.items():
        site.put(f"/api/books{query}", Reply(json.dumps(answer), content_type="application/json"))
    items = joined("<item><title>{}</title><description><![CDATA[{}]]></description></item>", NEWS.items())
    site.put("/news.rss", Reply(f"<rss><channel>{items}</channel></rss>", content_type="application/rss+xml"))
