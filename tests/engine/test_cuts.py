"""Which of the cuts that give an example back is taken."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.pages import each, page, teas
from vexspider.extract.cut.search import find_cut, find_cuts
from vexspider.extract.cut.spans import Text, span_of
from vexspider.extract.cut.taught import Taught
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut

COLUMNS = {
    "a number that goes on in letters": [
        ("Bancha - ", "50211", ""),
        ("Puerh - ", "50318-ORG", ""),
        *((f"{name} - ", str(50400 + 7 * n), "") for n, name in enumerate(["Tulsi", "Mate", "Yunnan", "Nilgiri"])),
    ],
    "a date in brackets after the code's": [
        ("Bancha Evening Infusion (", "KL 22-B-255", ")"),
        ("Mate (", "KL 21-B-53", ") (May 10, 2023)"),
    ],
    "such a date in figures": [("Bancha Evening Infusion (", "B255", ")"), ("Mate (", "B53", ") (5/10/2023)")],
    "a colon before the label": [
        ("Bancha Stock: ", "In store", ""),
        ("Puerh: The Old Trees Stock: ", "In store", ""),
        ("Tulsi Stock: ", "On order", ""),
    ],
    "brackets in brackets": [
        ("Bancha (", "New", ")"),
        ("Puerh (", "Aged (ten years)", ")"),
        ("Tulsi (", "New", ")"),
    ],
    "a figure in the example's name alone": [
        ("", "Garden 12 Bancha", " (Order Placed for Next Spring)."),
        *(("", name, " (t.b.a., gone). Again 3/9/25.") for name in ["Puerh Cake", "Tulsi Leaf", "Yunnan Gold"]),
    ],
    "a name that starts with a figure": [
        ("K550211, ", "Liu, Ltd.", ""),
        ("K550318, ", "3rd Flush Puerh", ""),
        ("K550400, K550401, ", "Tulsi", ""),
        ("K550407, ", "Yunnan", ""),
    ],
    "a range after words": [
        ("Free delivery ", "$5.76", ""),
        ("Free delivery ", "$1.30 to $2.47", ""),
        ("Collection only ", "$8.10", ""),
    ],
}


def value_in(string, cut):
    span = span_of(Text(string), cut)
    return span and string[slice(*span)]


@pytest.mark.parametrize("fault", COLUMNS)
def test_the_column_shows_which_cut_was_meant(fault):
    texts = ["".join(parts) for parts in COLUMNS[fault]]
    cut = find_cut([Taught.of(*COLUMNS[fault][0])], list(map(Text, texts)), Cut())
    assert [value_in(text, cut) for text in texts] == [value for _, value, _ in COLUMNS[fault]]


def test_a_value_under_another_label_is_not_taken():
    texts = ["Postage: $3.10", "Postage: $4.90", "Deposit: $12.00", "Deposit: $15.00", "Deposit: $9.00"]
    cut = find_cut([Taught.of("Postage: ", "$3.10", "")], list(map(Text, texts)), Cut())
    assert [value_in(text, cut) for text in texts] == ["$3.10", "$4.90", None, None, None]


WORDS = st.lists(st.sampled_from(["Assam", "tin", "2019", "$4.50", "24-17"]), min_size=1, max_size=3).map(" ".join)
SIGNS = st.sampled_from([" ", ", ", " - ", ": ", " | "])


@given(WORDS, SIGNS, WORDS, SIGNS, WORDS)
def test_every_cut_that_is_offered_gives_the_example_back(first, sign, value, other_sign, last):
    lesson = Taught.of(first + sign, value, other_sign + last)
    assert {value_in(lesson.text.string, cut) for _, cut in find_cuts([lesson], [lesson.text], Cut())} == {value}


@pytest.mark.parametrize("shown", ["www.kettle.example › teas › assam", "https://kettle.example › teas"])
def test_an_address_may_be_shown_as_a_trail(shown):
    assert (kind_of(shown), kind_of("Home › Teas › Assam")) == ("address", "text")


def test_a_value_in_brackets_is_still_read_after_its_wrapper_was_saved(taught, reading):
    records = [{"name": tea["name"], "age": "Aged (ten years)" if n == 3 else "New"} for n, tea in enumerate(teas())]
    html = page(each("<div><h3>{name}</h3><p>Loose leaf ({age})</div>", records))
    assert reading(taught(html, records[0]), html).records == records


def test_a_value_ends_at_the_first_element_like_the_one_after_the_example():
    lesson = Taught(Text("Bancha Evening Infusion - B7440", [("b.note", 24, 31)]), (0, 23))
    later = Text("Puerh Old Trees - Aged - B7453", [("b.note", 16, 22), ("b.note", 23, 30)])
    assert span_of(later, find_cut([lesson], [lesson.text], Cut())) == (0, 15)


def test_words_with_a_number_go_on_where_a_later_number_does():
    names = ["Bancha Evening Infusion", "Puerh, Aged", "Tulsi Garden Leaf", "Mate Roasted Batch", "Yunnan Gold"]
    column = [Text(f"{name}, Lot No. {7440 + n}, Picked May 2, 2024") for n, name in enumerate(names)]
    cut = find_cut([Taught.of(f"{names[0]}, ", "Lot No. 7440", ", Picked May 2, 2024")], column, Cut())
    assert value_in("Nilgiri Frost, Lot No. 7501-B, Picked June 9, 2024", cut) == "Lot No. 7501-B"


def test_a_learned_pattern_is_written_by_its_name():
    texts = ["K5-0211 Bancha", "18/774 Puerh Cake", "A17 Tulsi"]
    cut = find_cut([Taught.of("", "K5-0211", " Bancha")], list(map(Text, texts)), Cut())
    assert cut.pattern == "(?&code)"
    assert [value_in(text, Cut.model_validate(cut.model_dump())) for text in texts] == ["K5-0211", "18/774", "A17"]


def test_only_a_known_name_that_is_not_escaped_is_a_call():
    assert value_in("see (&code) A17", Cut(pattern=r"\(?&code\)")) == "(&code)"
    with pytest.raises(ValueError, match="not a regular expression"):
        Cut(pattern="(?&colour)")
    with pytest.raises(ValueError, match="at most"):
        Cut(pattern="(?&codes)" * 100)


@pytest.mark.parametrize("shown", ["2025-Aug-26 00:44", "26Aug2025"])
def test_a_month_may_be_named_among_the_figures_of_a_date(shown):
    assert kind_of(shown) == "date"


@pytest.mark.parametrize("text", ["again 2023", "decided 3", "Marketing 12", "separate 2019"])
def test_a_word_that_starts_as_a_month_does_is_none(text):
    assert kind_of(text) == "text"


@pytest.mark.parametrize(
    "month", ["September", "Sept.", "février", "März", "agosto", "Oktober", "juillet", "noviembre"]
)
def test_a_month_in_full_or_short(month):
    assert kind_of(f"3 {month} 2024") == "date"
