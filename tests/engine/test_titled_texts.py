"""Records that are a heading or a term with the text under it, as on a page of news or in a glossary."""

import re

import pytest

from tests.engine.pages import each, page, teas

NEWS = [
    {"title": tea["name"], "lead": f"{tea['grower']} has sent the new harvest, at {tea['price']}."} for tea in teas()
]
MORE = ["Steep it for {} minutes, and no longer.", "A tin makes {}0 cups.", "We expect more of it in {} weeks."]


def more(number):
    return [text.format(number + 2) for text in MORE[: number % 4]]


def news(heading="<h2>{title}</h2>"):
    def item(number, record):
        paragraphs = "".join(f"<p>{text}</p>" for text in (record["lead"], *more(number)))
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


@pytest.mark.parametrize("item", ["<h2>{title}</h2><p>{lead}</p>", "<dl><dt>{title}</dt><dd>{lead}</dd></dl>"])
def test_one_of_several_like_titles_is_not_the_page_s_one_record(learned, item):
    wanted = [{"title": title} for title in ("Why is it bitter?", "Storage", "How hot should the water be?", "Milk")]
    html = page("".join(item.format(**own, lead=NEWS[n]["lead"] * (1 + n * n)) for n, own in enumerate(wanted)))
    assert learned(html, wanted[2]) == wanted


def test_a_first_paragraph_is_known_by_its_place_however_it_is_worded(learned):
    leads = [
        "Note: it is new.",
        "Try <code>half-and-half-milk</code> in it.",
        "12 tins are left; be quick.",
        "It is in, at last.",
    ]
    texts = [[lead, *(f"We packed lot {n}{k}, and sent it." for k in range(1 + n))] for n, lead in enumerate(leads)]
    items = (
        f"<div><h2>{own['title']}</h2><p>{'</p><p>'.join(ps)}</p></div>" for own, ps in zip(NEWS, texts, strict=False)
    )
    wanted = [own | {"lead": re.sub("<.*?>", "", lead)} for own, lead in zip(NEWS, leads, strict=False)]
    assert learned(page("".join(items)), wanted[3]) == wanted


SHELVES = {"Black teas": NEWS[:4], "Green teas": NEWS[4:6], "Herbal teas": NEWS[6:]}
SHELVED = [{"shelf": shelf, "lead": own["lead"]} for shelf, news in SHELVES.items() for own in news]


def shelves(section, after=""):
    lists = {shelf: f"<ul>{each('<li>{lead}</li>', news)}</ul>" for shelf, news in SHELVES.items()}
    parts = (
        section.format(shelf=shelf, slug=shelf.lower().replace(" ", "-"), list=own) for shelf, own in lists.items()
    )
    return page(f"<h1>Harvests</h1>{''.join(parts)}{after}")


@pytest.mark.parametrize("number", [1, 5])
@pytest.mark.parametrize(
    "section", ["<section id={slug}><h3>{shelf}</h3>{list}</section>", "<h3 id={slug}>{shelf}</h3>{list}"]
)
def test_each_section_with_an_id_of_its_own_gives_its_items_under_its_heading(learned, section, number):
    assert learned(shelves(section), SHELVED[number]) == SHELVED


def test_an_item_that_is_full_of_markup_is_read_in_any_section(learned):
    marked = "".join(f"<span class=w><i>{word}</i></span> " for word in NEWS[5]["lead"].split())
    html = shelves("<section id={slug}><h3>{shelf}</h3>{list}</section>").replace(NEWS[5]["lead"], marked.strip())
    assert learned(html.replace("</style>", "i{font-style:normal}</style>"), SHELVED[1]) == SHELVED


def test_the_second_sentence_of_a_list_does_not_stand_for_each_list_s_second(learned):
    lists = [[MORE[0].format(n), own["lead"]] for n, own in enumerate(NEWS)]
    section = (
        "<div><h3>{}</h3><p>"
        + "It is picked twice a year, and rolled by hand. " * 6
        + "</p><ul><li>{}<li>{}</ul></div>"
    )
    sections = (section.format(own["title"], *texts) for own, texts in zip(NEWS, lists, strict=True))
    wanted = [own | {"lead": text} for own, texts in zip(NEWS, lists, strict=True) for text in texts]
    assert learned(page("".join(sections)), wanted[1]) == wanted


def test_a_shared_heading_ends_at_the_next_higher_one(teach, reading):
    section, note = "<h3>{shelf}</h3>{list}", "Wen Liu has sent no word yet, at $10.00."
    found = reading(teach(shelves(section), SHELVED[1]), shelves(section, f"<h2>Expected</h2><ul><li>{note}</ul>"))
    assert found.records == [*SHELVED, {"shelf": None, "lead": note}]


def test_a_higher_heading_within_a_record_does_not_end_a_shared_one(learned):
    item = "<div class=item><div class=lead>{lead}</div><h2>{title}</h2></div>"
    html = page("".join(f"<h4>{shelf}</h4>{each(item, news)}" for shelf, news in SHELVES.items()))
    assert learned(html, SHELVED[1]) == SHELVED


def test_a_narrow_section_beside_the_list_is_not_read_for_its_id(learned):
    def section(title, width, news):
        items = each("<li><b>{title}</b><br><i>{lead}</i></li>", news)
        return f"<section id={title.lower()} style=width:{width}px><h2>{title}</h2><ul>{items}</ul></section>"

    html = page(f"<div style=display:flex>{section('Latest', 900, NEWS[:6])}{section('Popular', 250, NEWS[6:])}</div>")
    assert learned(html, NEWS[1]) == NEWS[:6]


def test_a_list_s_one_short_item_does_not_part_the_others_at_their_commas(learned):
    wanted = [
        {"title": own["title"], "notes": [own["lead"], MORE[0].format(n)] if n else ["None"]}
        for n, own in enumerate(NEWS)
    ]
    items = (f"<div><h2>{own['title']}</h2><ul><li>{'<li>'.join(own['notes'])}</ul></div>" for own in wanted)
    assert learned(page("".join(items)), wanted[0]) == wanted


def test_a_heading_that_only_runs_on_does_not_make_another_box_s_items_records(learned):
    box = "<div class=also><ul><li>Ask us about our teapots.<li>We send gifts to any address.</ul></div>"
    assert learned(shelves("<h3>{shelf}</h3>{list}", box), SHELVED[1]) == SHELVED
