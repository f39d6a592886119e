"""Leftovers, and what the judge makes of them."""

import json
from dataclasses import replace

from tests.engine.pages import each, listing, page, teas
from tests.engine.test_single_records import LEAVES, MINT, STEPS, SYRUP, brew
from vexspider.extract.combine import with_best_columns
from vexspider.extract.engine import best_reading
from vexspider.extract.judge.columns import Context
from vexspider.extract.judge.leftovers import unread_items, unread_records
from vexspider.extract.judge.tables import judge
from vexspider.extract.propose.votes import votes_of
from vexspider.health.verdict.fields import field_reasons
from vexspider.page.model import Page

TEAS = teas()


def test_records_that_a_table_lacks_are_left_over(teach, render):
    whole = Page(render(listing(TEAS)))
    table = best_reading(whole, teach(listing(TEAS), TEAS[0])).table
    assert unread_records(whole, table) == 0
    table.rows, table.regions = table.rows[:3], table.regions[:3]
    assert unread_records(whole, table) == 5


def test_items_that_a_list_lacks_are_left_over(teach, render):
    html = brew("Mint tea", {"For the pot": MINT, "For the syrup": SYRUP}, STEPS)
    whole = Page(render(html))
    table = best_reading(whole, teach(html, {"name": "Mint tea", "needs": MINT + SYRUP})).table
    left = unread_items(whole, table.column("needs")[: len(MINT)], table.cuts["needs"])
    assert [whole.layer.text_of(piece.start, piece.end) for piece in left] == SYRUP


def test_a_list_that_falls_short_of_the_page_s_data_is_less_sure(teach, render):
    def stating(needs, shown):
        data = json.dumps({"@type": "Recipe", "recipeIngredient": needs})
        return brew("Mint tea", {"": shown}, STEPS, extra=f'<script type="application/ld+json">{data}</script>')

    wrapper = teach(stating(LEAVES, LEAVES), {"name": "Mint tea", "needs": LEAVES})
    whole, short = (best_reading(Page(render(stating(needs, MINT))), wrapper) for needs in (MINT, MINT + SYRUP))
    assert short.fields["needs"].odds < whole.fields["needs"].odds - 1


def test_the_taught_template_is_surer_than_a_redesign(teach, render):
    wrapper = teach(listing(TEAS), TEAS[0])
    later = teas(later=True)
    same = best_reading(Page(render(listing(later))), wrapper)
    other = best_reading(Page(render(page(each("<p>{price} {name}<br>{grower} {picked}</p>", later)))), wrapper)
    assert (same.certain, other.certain) == (True, False)
    assert same.odds > other.odds


def test_unread_items_are_counted_and_placed(teach, render):
    html = brew("Mint tea", {"For the pot": MINT, "For the syrup": SYRUP}, STEPS)
    whole, wrapper = Page(render(html)), teach(html, {"name": "Mint tea", "needs": MINT + SYRUP})
    [layout], table = wrapper.layouts, best_reading(whole, wrapper).table
    table.rows[0]["needs"] = table.column("needs")[: len(MINT)]
    short = judge(Context(whole, layout, votes_of(whole, layout, wrapper.fields)), table)
    [reason] = field_reasons(whole, wrapper, short)
    assert reason.endswith("3 more like '1 tbsp Gunpowder' stand under 'For the syrup'")


def test_a_column_is_taken_from_another_table_only_if_it_is_likelier_in_this_one(teach, render):
    whole, wrapper = Page(render(listing(TEAS))), teach(listing(TEAS), TEAS[0])
    context, right = Context(whole, wrapper.layouts[0]), best_reading(whole, wrapper)
    base = judge(context, replace(right.table, stored=False))
    labels = [row | {"grower": [row["grower"][0]._replace(value="$4.50")]} for row in base.table.rows]
    other = judge(context, replace(base.table, rows=labels))
    other = replace(other, fields={"grower": replace(other.fields["grower"], odds=9.0)})
    base = replace(base, fields={**base.fields, "grower": replace(base.fields["grower"], odds=1.0)})
    assert with_best_columns(context, base, [other]).table.rows == right.table.rows
