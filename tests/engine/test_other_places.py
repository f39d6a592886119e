"""After a redesign, a value's like may stand in a sidebar, in another section, or right beside it."""

import pytest

from tests.engine.pages import each, listing, page, teas

OLD, NEW = teas(), teas(9, later=True)
COLUMNS = "main>div{display:flex}.wide{width:900px}.narrow{width:260px;min-height:600px}"


def beside(content, sidebar, title="Teas | Kettle Lane"):
    """No tag or class says which is the sidebar."""
    return page(f"<div><div class=narrow>{sidebar}</div><div class=wide>{content}</div></div>", COLUMNS, title)


def teasers(records):
    return each("<div><h4>{name}</h4><p>{grower}</p><p>{price}</p><p>{picked}</p></div>", records)


def test_a_sidebar_of_teasers_is_not_the_list(teach, reading):
    story = "<h1>Our story</h1><p>We began with one kettle, on a barrow by the river.</p>"
    assert reading(teach(listing(OLD), OLD[0]), beside(story, teasers(NEW[:4]))).records == []


def test_a_list_that_stood_in_a_sidebar_is_found_there(teach, reading):
    story = "<h1>Our story</h1><p>We began with one kettle, on a barrow by the river.</p>"
    later = each("<section><b>{name}</b><br><i>{grower}</i><br><u>{price}</u><br><tt>{picked}</tt></section>", NEW)
    assert reading(teach(beside(story, teasers(OLD)), OLD[0]), beside(story, later)).records == NEW


def sections(item, *named):
    return page("".join(f"<div><h2>{heading}</h2><div>{each(item, own)}</div></div>" for heading, own in named))


ROW = "<section><b>{name}</b><br><i>{grower}</i><br><span>{price}</span> <tt>{picked}</tt></section>"


@pytest.fixture(scope="module")
def in_stock(teach):
    gone = each("<p>{name}, last sold on {picked}</p>", teas(12)[8:])
    stock = each("<li><h3>{name}</h3><p>{grower}</p><p>{price}</p><p>{picked}</p></li>", OLD)
    return teach(page(f"<div><h2>In stock</h2><ul>{stock}</ul></div><div><h2>Sold out</h2>{gone}</div>"), OLD[0])


def test_a_list_keeps_out_of_a_section_that_is_now_built_alike(in_stock, reading):
    assert reading(in_stock, sections(ROW, ("On our shelves", NEW[:4]), ("Sold out", NEW[4:]))).records == NEW[:4]


def test_a_page_with_only_the_other_section_has_no_records(in_stock, reading):
    assert reading(in_stock, sections(ROW, ("Sold out", NEW))).records == []


def test_a_section_that_is_parted_in_two_is_read_whole(in_stock, reading):
    assert reading(in_stock, sections(ROW, ("In stock", NEW[:4]), ("Just arrived", NEW[4:]))).records == NEW


def test_a_button_does_not_stand_in_for_a_field_that_is_gone(teach, reading):
    def few_growers(records):
        return [tea | {"grower": records[number % 3]["grower"]} for number, tea in enumerate(records)]

    item = "<article><h2>{name}</h2><span>Shop Now</span><p>{price}</p><time>{picked}</time></article>"
    later = reading(teach(listing(few_growers(OLD)), OLD[0]), page(each(item, NEW)))
    assert later.records == [tea | {"grower": None} for tea in NEW]


def test_a_link_that_each_text_ends_with_is_no_part_of_it(teach, reading):
    def told(records):
        return [{"name": t["name"], "about": f"Picked by {t['grower']} and sold at {t['price']}."} for t in records]

    first = page(each("<div class=tea><h3>{name}</h3><p class=about>{about}</p></div>", told(OLD)))
    later = page(each("<article><h2>{name}</h2><div>{about} <a href=/t>Go on</a></div></article>", told(NEW)))
    assert reading(teach(first, told(OLD)[0]), later).records == told(NEW)


NOTE = {"title": "How we roll Assam by hand", "shelf": "Craft", "day": "2021-03-14"}
LATER = {"title": "A wet spring in the hills", "shelf": "Harvests", "day": "2024-06-02"}
STORY = "<p>The leaves come down from the terraces before the sun is over the ridge, and are spread out to wither.</p>"


def note(record, head=""):
    body = "<h1>{title}</h1><p class=by><time>{day}</time> <a href=/shelves/{shelf}/>{shelf}</a></p>".format(**record)
    return page(body + STORY, title=f"{record['title']} | Kettle Lane").replace("<style>", f"{head}<style>")


def test_a_value_is_not_taken_from_the_sidebar_that_lists_all_such(teach, reading):
    shelves = ["Craft", "Brewing", "Harvests", "Growers", "Travel", "Teapots", "History", "Recipes"]
    sidebar = "".join(f"<div><a href=/shelves/{shelf}/>{shelf}</a></div>" for shelf in shelves)
    body = "<div><a href=/shelves/{shelf}/>{shelf}</a></div><h2>{title}</h2><div>{day}</div>".format(**LATER)
    assert reading(teach(note(NOTE), NOTE), beside(body + STORY, sidebar, LATER["title"])).records == [LATER]


def test_the_name_of_the_site_and_the_taught_title_are_no_title(teach, reading):
    body = "<div><h1>Kettle Lane</h1></div><h2>{title}</h2><div>{day} <a href=/shelves/{shelf}/>{shelf}</a></div>"
    earlier = f"<p>Earlier: <a href=/notes/1>{NOTE['title']}</a></p>"
    later = page(body.format(**LATER) + STORY + earlier, title=f"{LATER['title']} | Kettle Lane")
    assert reading(teach(note(NOTE), NOTE), later).records == [LATER]


def test_a_title_is_still_stated_once_the_page_adds_the_name_of_the_site(teach, reading):
    later = reading(teach(note(NOTE).replace(" | Kettle Lane", ""), NOTE), note(LATER))
    assert (later.records, later.verdict.status) == ([LATER], "ok")


def test_the_day_that_the_data_states_is_taken_in_any_spelling(teach, reading):
    def stated(record):
        return f"<meta property=article:published_time content={record['day']}T08:30:00Z>"

    spelled = NOTE | {"day": "14 March 2021"}
    days = "<div><span>9 July 2025</span></div><div><span>2 June 2024</span></div>"
    body = "<h2>{title}</h2>{days}<div><a href=/shelves/{shelf}/>{shelf}</a></div>".format(**LATER, days=days)
    later = page(body + STORY, title=LATER["title"]).replace("<style>", f"{stated(LATER)}<style>")
    assert reading(teach(note(spelled, stated(NOTE)), spelled), later).records == [LATER | {"day": "2 June 2024"}]


def test_of_two_dates_side_by_side_the_first_is_taken(teach, reading):
    item = "<div><h2>{name}</h2><i>{grower}</i><p>{price}</p><p><u>{picked}</u> <time>2031-05-2{n}</time></p></div>"
    later = page(each(item, [tea | {"n": str(number)} for number, tea in enumerate(NEW)]))
    assert reading(teach(listing(OLD), OLD[0]), later).records == NEW


def test_a_period_is_not_the_day_that_it_starts_on(teach, reading):
    item = "<div><h2>{name}</h2><i>{grower}</i><p>{price}</p><p>{picked} – 2031-05-2{n}</p></div>"
    later = page(each(item, [tea | {"n": str(number)} for number, tea in enumerate(NEW)]))
    assert reading(teach(listing(OLD), OLD[0]), later).records == NEW


def test_a_section_whose_heading_stands_beside_it_is_not_the_list_nor_is_the_page_empty(teach, reading):
    def parts(*named):
        side = "<section class={0}><aside><h3>{0}</h3></aside><div>{1}</div></section>"
        return page("".join(side.format(heading, each(item, own)) for heading, item, own in named))

    stock = "<div class=tea><h4>{name}</h4><p>{grower}</p><p>{price}</p><p>{picked}</p></div>"
    gone = "<p>{name}, last sold on {picked}</p>"
    wrapper = teach(parts(("Stock", stock, OLD), ("Gone", gone, teas(12)[8:])), OLD[0])
    later = reading(wrapper, parts(("Gone", ROW, NEW[:3])))
    assert (later.records, later.verdict.status) == ([], "broken")
