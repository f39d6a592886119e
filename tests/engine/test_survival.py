"""The untouched wrapper on a changed site: no old value is still there."""

import pytest

from tests.engine.pages import GROWERS, OTHER_GROWERS, cards, each, listing, page, renamed, table, teas, tiles
from vexspider.learn.repair.whole import repair

OLD, NEW = teas(), teas(9, later=True)


@pytest.mark.parametrize("design", [renamed, cards, table])
def test_a_list_survives_a_redesign(teach, reading, design):
    assert reading(teach(listing(OLD), OLD[0]), design(NEW)).records == NEW


def test_renamed_markup_raises_no_alarm(teach, reading):
    assert reading(teach(listing(OLD), OLD[0]), renamed(NEW)).verdict.status == "ok"


def test_reordered_columns_follow_their_headings(teach, reading):
    later = reading(teach(table(OLD), OLD[0]), table(NEW, ("picked", "grower", "price", "name")))
    assert (later.records, later.verdict.status) == (NEW, "ok")


def test_a_gone_field_is_null_though_a_look_alike_takes_its_place(teach, reading):
    records = [tea | {"importer": tea["grower"]} for tea in NEW]
    later = reading(teach(table(OLD), OLD[0]), table(records, ("name", "importer", "price", "picked")))
    assert later.records == [tea | {"grower": None} for tea in NEW]
    assert later.verdict.status == "degraded"
    assert [reason.partition(":")[0] for reason in later.verdict.reasons] == ["grower"]


def test_the_wrapper_works_without_its_template(teach, reading):
    wrapper = teach(listing(OLD), OLD[0])
    bare = wrapper.model_copy(update={"layouts": [wrapper.layouts[0].model_copy(update={"template": None})]})
    assert reading(bare, listing(NEW)).records == NEW


@pytest.mark.parametrize(
    "places",
    [
        {"name": (0, 0), "price": (0, 30), "deposit": (150, 30)},
        {"name": (0, 0), "price": (0, 60), "deposit": (0, 30)},
        {"name": (0, 30), "price": (150, 0), "deposit": (0, 0)},
    ],
)
def test_place_alone_reads_a_shuffled_heap(teach, reading, render, places):
    def priced(records):
        return [{"name": t["name"], "price": t["price"], "deposit": f"${70 - 4 * n}.15"} for n, t in enumerate(records)]

    wrapper = teach(tiles(priced(OLD), places, heap=False), priced(OLD)[0])
    later = [tea | {"deposit": None} if n == 2 else tea for n, tea in enumerate(priced(NEW))]
    assert reading(wrapper, tiles(later, places, heap=True)).records == later
    assert "places alone" in repair(wrapper, render(tiles(later, places, heap=True))).reasons[0]


def test_each_layout_is_judged_on_its_own_fields(teach, reading):
    short = [{"name": tea["name"], "price": tea["price"]} for tea in NEW]
    both = teach(table(short, ("name", "price")), short[0], onto=teach(listing(OLD), OLD[0]))
    assert reading(both, listing(NEW)).records == NEW
    second = reading(both, table(short, ("name", "price")))
    assert (second.records, second.verdict.status) == ([dict.fromkeys(OLD[0]) | tea for tea in short], "ok")


def test_a_list_that_a_redesign_joined_into_one_text_is_parted(teach, reading):
    def blended(records, growers):
        return [
            {
                "name": tea["name"],
                "growers": [growers[(n + k) % len(growers)] for k in range(1 + n % 3)],
                "price": tea["price"],
            }
            for n, tea in enumerate(records)
        ]

    def shop(item, records, join):
        return page(each(item, [tea | {"growers": join(tea["growers"])} for tea in records]))

    old, new = blended(OLD, GROWERS), blended(NEW, OTHER_GROWERS)
    before = shop(
        '<div class="tea"><h3>{name}</h3><ul>{growers}</ul><b>{price}</b></div>',
        old,
        lambda growers: "".join(f"<li>{grower}</li>" for grower in growers),
    )
    after = shop("<article><p>{price}</p><h2>{name}</h2><i>{growers}</i></article>", new, ", ".join)
    assert reading(teach(before, old[1]), after).records == new


def test_a_heading_may_become_a_word_before_the_value(teach, reading):
    item = "<article><h2>{name}</h2><p>By {grower}</p><p>Price: {price}</p><p>Picked: {picked}</p></article>"
    assert reading(teach(table(OLD), OLD[0]), page(each(item, NEW))).records == NEW


def test_a_label_or_a_menu_does_not_stand_in_for_a_lone_record_s_field(teach, reading):
    before = each("<h1>{name}</h1><p>{grower}</p><p>{price}</p><p>{picked}</p>", OLD[:1])
    after = each(
        "<h1>{name}</h1><dl><dt>Price Today</dt><dd>{price}</dd><dt>Picked</dt><dd>{picked}</dd></dl>", NEW[:1]
    )
    assert reading(teach(page(before), OLD[0]), page(after)).records == [NEW[0] | {"grower": None}]


def test_an_absent_row_shifts_no_column_of_a_redesign(teach, reading):
    later = [tea | {"grower": None} if n % 3 == 1 else tea for n, tea in enumerate(NEW)]
    rows = [
        tea | {"grower": tea["grower"] and f"<div>{tea['grower']}</div>", "n": 12 + n} for n, tea in enumerate(later)
    ]
    item = "<article><h2>{name}</h2>{grower}<div>{n} tins left</div><b>{price}</b> <time>{picked}</time></article>"
    assert reading(teach(listing(OLD), OLD[0]), page(each(item, rows))).records == later


def test_runs_whose_heads_each_have_a_name_of_their_own(teach, reading):
    item = '<div id="{slug}" style="font:bold 18px serif">{name}</div><div>{grower}</div><div>{price} {picked}</div>'
    notes = page(each(item, [tea | {"slug": tea["name"].split()[0]} for tea in NEW]))
    assert reading(teach(listing(OLD), OLD[0]), notes).records == NEW


def test_a_redesign_does_not_cut_a_value_to_the_address_in_it(teach, reading):
    def hits(records, item, deep):
        sites = [f"https://www.{tea['name'].split()[0].lower()}.example" for tea in records]
        records = [tea | {"trail": sites[n] + " › wiki › Loose_teas" * (n in deep)} for n, tea in enumerate(records)]
        return page(each(item, records)), records

    old, records = hits(teas(), "<div class=hit><h3>{name}</h3><p>{trail}<p>{grower}<p>{price}<p>{picked}</div>", [1])
    new = "<article><b>{price}</b><h2>{name}</h2><i>{grower}</i><div>{trail}</div><time>{picked}</time></article>"
    later, wanted = hits(teas(9, later=True), new, [1, 4, 7])
    assert reading(teach(old, records[1]), later).records == wanted
