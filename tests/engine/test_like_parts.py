"""A record's parts may be built alike: a category and its tags, or a title and the line under it."""

import pytest

from tests.engine.pages import KINDS, each, page, teas

SHELVES, MARKS = ["Black", "Green", "Herbal"], ["malty", "smoky", "floral", "brisk", "sweet"]
TAGGED = [
    {"name": tea["name"], "shelf": SHELVES[n % 3], "tags": MARKS[n % 3 : n % 3 + 1 + (n + 1) % 3]}
    for n, tea in enumerate(teas())
]


def links(folder, words):
    return "".join(f"<a href=/{folder}/{word}>{word}</a> " for word in words)


@pytest.mark.parametrize("order", ["{shelf}{tags}", "{tags}{shelf}"])
def test_a_list_does_not_take_in_the_field_beside_it(learned, order):
    def item(tea):
        line = order.format(shelf=links("shelves", [tea["shelf"]]), tags=links("tags", tea["tags"]))
        return f"<article><h3>{tea['name']}</h3><p>{line}</p></article>"

    assert learned(page("".join(map(item, TAGGED))), TAGGED[0]) == TAGGED


def test_a_list_keeps_an_item_that_was_taught_as_a_field_too(learned):
    words = [[f"{mark}-{kind.lower()}" for mark in MARKS[:3]] for kind in KINDS[:8]]
    records = [{"name": tea["name"], "tags": own, "main": own[1]} for tea, own in zip(TAGGED, words, strict=True)]

    def item(tea):
        own = links("tags", tea["tags"]).replace(f"/{tea['main']}>", f"/{tea['main']} class=main>")
        return f"<article><h3>{tea['name']}</h3><p>{own}</p></article>"

    assert learned(page("".join(map(item, records))), records[0]) == records


def test_the_line_under_a_title_is_no_further_record(learned):
    records = [{"name": t["name"], "url": f"/teas/{n}", "picked": t["picked"]} for n, t in enumerate(teas())]
    item = (
        "<article><div><p class=date><time>{picked}</time></p><p class=title><a href={url}>{name}</a></p>"
        "<p class=shelves><a href=/shelves/{shelf}>{shelf}</a></p></div></article>"
    )
    html = page(each(item, [tea | {"shelf": SHELVES[n % 3]} for n, tea in enumerate(records)]))
    assert [tea["name"] for tea in learned(html, records[0])] == [tea["name"] for tea in records]


def test_a_record_that_lacks_all_that_is_optional_is_one(learned):
    optional = ("photo", "shelf", "grade", "grower")
    extras = (
        {"photo": f"http://127.0.0.1:9/{n}.png", "shelf": SHELVES[n % 3], "grade": MARKS[n % 5]} for n in range(8)
    )
    records = [tea | own for tea, own in zip(teas(), extras, strict=True)]
    records[4] |= dict.fromkeys(optional)

    def item(tea):
        photo = f"<img src={tea['photo']} width=60 height=60>" * bool(tea["photo"])
        more = "".join(f"<span class={name}>{tea[name]}</span> " for name in optional[1:] if tea[name])
        own = "<h3>{name}</h3><p>{price}</p><time>{picked}</time> ".format(**tea)
        return f"<li class=tea>{photo}<div>{own}{more}</div></li>"

    assert learned(page(f"<ul>{''.join(map(item, records))}</ul>"), records[0]) == records


def test_a_new_box_within_each_record_does_not_double_it(teach, reading):
    def shown(records):
        return [tea | {"photo": f"http://127.0.0.1:9/{n}.png" * (n != 3) or None} for n, tea in enumerate(records)]

    def design(records, around):
        own = "<div class=tea-info><a class=name>{name}</a><p class=grower>{grower}</p><p class=price>{price}</p>"
        own += "<time>{picked}</time></div>"
        items = ("<img class=photo src={photo} width=60 height=60>" * bool(tea["photo"]) + own for tea in records)
        items = (f"<div class=tea-item>{item.format(**tea)}</div>" for item, tea in zip(items, records, strict=True))
        return page(around.format("".join(items)))

    old, new = shown(teas()), shown(teas(9, later=True))
    wrapper = teach(design(old, "<div class=teas><div class=tea-items>{}</div></div>"), old[0])
    assert reading(wrapper, design(new, "<div class=teas>{}</div>")).records == new


UNSHELVED = [tea | {"shelf": None} if number in (2, 5) else tea for number, tea in enumerate(TAGGED)]


def test_a_link_that_leads_elsewhere_does_not_stand_in_for_an_absent_one(learned):
    def item(tea):
        line = links("shelves", filter(None, [tea["shelf"]])) + links("tags", tea["tags"])
        return f"<article><h3>{tea['name']}</h3><p>{line}</p></article>"

    assert learned(page("".join(map(item, UNSHELVED))), TAGGED[0]) == UNSHELVED


def test_the_box_that_an_absent_value_leaves_is_not_taken_for_it(learned):
    records = [{"name": tea["name"], "shelf": tea["shelf"]} for tea in UNSHELVED]

    def item(tea):
        shelf = f"<span class=shelf>{tea['shelf']}</span> " * bool(tea["shelf"])
        tips = f"<div class=tips>{shelf}<a class=seen>Unread</a></div>"
        return f"<li class=tea><div class=top>{tips}<h3>{tea['name']}</h3></div></li>"

    assert learned(page(f"<ul>{''.join(map(item, records))}</ul>"), records[0]) == records
