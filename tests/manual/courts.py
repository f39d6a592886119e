"""The three invented courts of docs/vertical.md."""

from tests.site import Reply

NAMES = [
    "Alder",
    "Birch Mills",
    "Cedar",
    "Damson Freight",
    "Elm",
    "Fir Holdings",
    "Gorse",
    "Hazel Bank",
    "Ivy",
    "Juniper",
]


def title(first, second):
    return f"{NAMES[first % 10]} v. {NAMES[second % 10]}"


def page(name, body):
    return (
        f"<!doctype html><meta charset=utf-8><title>{name}</title>"
        f"<header><b>{name}</b> <a href=/about>About</a></header>"
        f"<main>{body}</main><footer>Open on weekdays from nine to five</footer>"
    )


def supreme(site, statuses):
    """`statuses` has that of each opinion which is not published."""
    rows = [
        f"<tr><td>S26A{101 + n:04}<td>{title(n + 2 * (n // 10), n + 1 + n // 10)}"
        f"<td>March {2 + n}, 2026<td>{statuses.get(n, 'Pub.')}"
        for n in range(12)
    ]
    head = "<h1>Opinions</h1><table><tr><th>Number<th>Case<th>Date<th>Status"
    site.put("/opinions", page("Supreme Court", f"{head}{''.join(rows[:7])}</table><a href='?page=2'>Next</a>"))
    site.put("/opinions?page=2", page("Supreme Court", f"{head}{''.join(rows[7:])}</table>"))


def appeals(site):
    addresses = [site.url("/about")]
    for n in range(1, 7):
        facts = f"<dl><dt>Docket<dd>A26-{n:04}<dt>Decided<dd>2026-02-{10 + n}</dl>"
        body = f"<h1>{title(n + 1, n + 2)}</h1>{facts}<p>The judgment is affirmed.</p>"
        addresses.append(site.put(f"/2026/opinion/{n}", page("Court of Appeals", body)))
    entries = "".join(f"<url><loc>{url}</loc><lastmod>2026-02-20</lastmod></url>" for url in addresses)
    site.put("/sitemap.xml", Reply(f"<urlset>{entries}</urlset>", content_type="application/xml"))


def claims(site, latest):
    items = "".join(
        f"<item><title>{title(n + 3, n + 4)}</title><guid>C-{n}</guid><link>{site.url(f'/c/{n}')}</link></item>"
        for n in range(latest, latest - 5, -1)
    )
    site.put("/latest.rss", Reply(f"<rss><channel>{items}</channel></rss>", content_type="application/rss+xml"))
