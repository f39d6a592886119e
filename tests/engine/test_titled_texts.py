"""Records that are a heading or a term with the text under it, as on a page of news or in a glossary."""

import re

import pytest

from tests.engine.pages import page, teas

NEWS = [
    {"title": tea["name"], "lead": f"{tea['grower']} has sent the new harvest, at {tea['price']}."} for tea in teas()
]
MORE = ["Steep it for {} minutes, and no longer.", "A tin makes {}0 cups.", "We expect more of it in {} weeks."]


def more(number):
    return [text.format(number + 2) for text in MORE[: number % 4]]


def news(heading="<h2>{title}</h2>", further=more):
    def item(number, record):
        paragraphs = "".join(f"<p>{text}</p>" for text in (record["lead"], *further(number)))
        return heading.format(**record, slug=record["title"].lower().replace(" ", "-")) + paragraphs

    return page("<h1>News</h1>" + "".join(item(*entry) for entry in enumerate(NEWS)))


@pytest.mark.parametrize("number", [0, 3])
def test_the_paragraphs_after_a_first_one_are_no_records(learned, number):
    assert learned(news(), NEWS[number]) == NEWS


def test_a_later_paragraph_as_the_example_makes_each_a_record(learned):
    wanted = [own | {"lead": text} for n, own in enumerate(NEWS) for text in (own["lead"], *more(n))]
    assert learned(news(), NEWS[3] | {"lead": more(3)[1]}) == wanted


@pytest.mark.parametrize(
    "heading", ["<h2 id={slug}>{title}</h2>", "<h2 class=new id={slug}><a href=/n>{title}</a></h2>"]
)
def test_headings_whose_ids_are_made_of_their_texts_each_start_a_record(learned, heading):
    assert learned(news(heading), NEWS[2]) == NEWS


def test_a_term_that_has_no_link_starts_a_record_too(learned):
    terms = (own["title"] if n in (5, 6) else f"<a href=/t>{own['title']}</a>" for n, own in enumerate(NEWS))
    entries = (f"<dt>{term}:</dt><dd>{own['lead']}</dd>" for term, own in zip(terms, NEWS, strict=True))
    wanted = [own | {"title": f"{own['title']}:"} for own in NEWS]
    assert learned(page(f"<dl>{''.join(entries)}</dl>"), wanted[1]) == wanted


def test_a_title_is_not_taken_from_the_text_that_mentions_it(learned):
    wanted = [
        own | {"lead": f"{own['lead']} See Milk." if n != 2 else f"Try {own['title']} cold."}
        for n, own in enumerate(NEWS)
    ]
    texts = (re.sub(f"Milk|{own['title']}", r"<a href=/t>\g<0></a>", own["lead"]) for own in wanted)
    entries = (f"<dt>{own['title']}</dt><dd><p>{text}</p></dd>" for text, own in zip(texts, wanted, strict=True))
    assert learned(page(f"<dl>{''.join(entries)}</dl>"), wanted[2]) == wanted
