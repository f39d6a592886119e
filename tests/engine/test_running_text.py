"""Records that are a line of running text each, among a page's other paragraphs."""

import pytest

from tests.engine.pages import page, teas

LOTS = [{"name": f"{tea['name']}, {tea['grower']}", "lot": f"24-{3100 + 37 * n}"} for n, tea in enumerate(teas(10))]


def paragraphs(lines, before="", after=""):
    return page(f"<h1>Auctions</h1>{before}{''.join(f'<p>{line}</p>' for line in lines)}{after}")


def test_a_preface_and_a_link_to_the_top_are_no_records(learned):
    lines = (f'<a href="/lots/{n}.pdf">{lot["name"]}</a> - {lot["lot"]}' for n, lot in enumerate(LOTS))
    html = paragraphs(
        lines, '<p>See the <a href="/past">archive</a> for more.</p>', '<p><a href="#top">Back to top</a>'
    )
    assert learned(html, {"name": LOTS[2]["name"]}) == [{"name": lot["name"]} for lot in LOTS]


def test_a_last_record_that_only_links_elsewhere_stays(learned):
    links = [*(f"/lots/{n}.pdf" for n in range(9)), "/news/late"]
    html = paragraphs(
        f'<a href="{link}">{lot["name"]}</a> - {lot["lot"]}' for link, lot in zip(links, LOTS, strict=True)
    )
    assert learned(html, LOTS[2]) == LOTS


@pytest.mark.parametrize("line", ["{name}, {lot}", "Lot No. {lot}, {name}"])
def test_no_cut_falls_between_a_record_s_several_numbers(learned, line):
    lots = [lot | ({"lot": f"{lot['lot']}, 23-{4000 + n}"} if n in (4, 7) else {}) for n, lot in enumerate(LOTS)]
    assert learned(paragraphs(map(line.format_map, lots)), lots[2]) == lots


def test_a_number_with_a_colon_is_one_identifier(learned):
    lots = [{"name": lot["name"] if n % 3 else "Loose leaf", "lot": f"5:{lot['lot']}-cv"} for n, lot in enumerate(LOTS)]
    assert learned(paragraphs(map('{name}, {lot} <a href="/pdf">[PDF]</a>'.format_map, lots)), lots[0]) == lots


def test_a_value_in_brackets_ends_with_its_own(learned):
    lots = [lot | {"lot": f"{lot['lot']}-cv" + f", 23-{4000 + n}-cv" * (n == 4)} for n, lot in enumerate(LOTS)]
    lines = (f"<b>{lot['name']}</b> ({lot['lot']}){' (Sold Out)' * (n in (4, 7))}" for n, lot in enumerate(lots))
    assert learned(paragraphs(lines), lots[2]) == lots


def test_a_coloured_note_in_brackets_is_left_out(learned):
    note = ' <font color="red">(Withdrawn)</font>'
    lines = (f"{lot['lot']}: {lot['name']}{note * (n in (4, 7))}" for n, lot in enumerate(LOTS))
    assert learned(paragraphs(lines), LOTS[2]) == LOTS


def test_an_example_that_is_alone_under_its_date_stands_for_runs_under_the_others(learned):
    days = ["March 3, 2021"] + ["April 7, 2021"] * 5 + ["May 5, 2021"] * 4
    lots = [{"day": day} | lot for day, lot in zip(days, LOTS, strict=True)]
    line = 'No. {lot}: <a href="/lots/{lot}">{name}</a><br>Loose leaf<br><br>'.format_map
    groups = (
        f"<h3>{day}</h3><p>{''.join(line(lot) for lot in lots if lot['day'] == day)}</p>" for day in dict.fromkeys(days)
    )
    assert learned(page("".join(groups)), lots[0]) == lots


def test_a_dated_record_at_the_end_stays_though_it_links_elsewhere_and_lacks_a_value(learned):
    records = [{name: tea[name] for name in ("name", "picked", "grower")} for tea in teas(10)]
    lines = [
        f'<a href="/lots/{n}.pdf">{r["name"]}</a><br>{r["picked"]}<br>{r["grower"]}' for n, r in enumerate(records)
    ]
    records[-1]["grower"], lines[-1] = None, lines[-1].replace("/lots/9.pdf", "/news/late").rpartition("<br>")[0]
    assert learned(paragraphs(lines), records[2]) == records
