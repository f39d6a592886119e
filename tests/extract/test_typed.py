import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.extract.cut import typed


def parse_column(*arguments):
    return typed.parse_column(*arguments).values


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("$42.00", 42.0, "$"),
        ("£51.77", 51.77, "£"),
        ("1.299,95 €", 1299.95, "€"),
        ("1\u202f299,95 zł", 1299.95, "zł"),
        ("CHF 1'299.50", 1299.5, "CHF"),
        ("₹1,23,456", 123456, "₹"),
        ("$1,299", 1299, "$"),
        ("￥ 1,890", 1890, "￥"),
        ("$.99", 0.99, "$"),
        ("-$5.25", -5.25, "$"),
        ("Price - $5.25", 5.25, "$"),
        ("12 used from $10.49", 10.49, "$"),
        ("$8.00 - 20% off", 8.0, "$"),
        ("19.99", 19.99, None),
    ],
)
def test_a_price(text, amount, currency):
    assert parse_column([text], "price") == [{"amount": amount, "currency": currency}]


@pytest.mark.parametrize(
    "text", ["Call us", "Free shipping", "$10 - $20", "$10-20", "10 to 20 €", "$1.2M", "1.299 €", ""]
)
def test_what_is_no_single_price_stays_text(text):
    assert parse_column([text], "price") == [text]


@pytest.mark.parametrize(
    ("texts", "language", "numbers"),
    [
        (["1.234", "5,5"], "", [1234, 5.5]),
        (["1.234", "5.5"], "", [1.234, 5.5]),
        (["1.234", "0.125"], "de", [1.234, 0.125]),
        (["1,234", "1,234,567"], "", [1234, 1234567]),
        (["1.234", "17"], "", ["1.234", 17]),
        (["1.234", "5.5", "5,5"], "", ["1.234", 5.5, 5.5]),
        (["1,234 reviews"], "en-GB", [1234]),
        (["12.990 km"], "de", [12990]),
        (["1.234"], "en", ["1.234"]),
        (["−3 °C", "–4 °C", "(12)", "97%", "No. 5", "A-7"], "", [-3, -4, 12, 97, 5, 7]),
        (["4.5 out of 5", "1.2k", "1.2.3", "1e5", "n/a"], "", ["4.5 out of 5", "1.2k", "1.2.3", "1e5", "n/a"]),
    ],
)
def test_the_column_decides_the_separators(texts, language, numbers):
    assert json.dumps(parse_column(texts, "number", language)) == json.dumps(numbers)


@pytest.mark.parametrize(
    ("texts", "language", "dates"),
    [
        (["03/04/2020", "13/04/2020"], "en-US", ["2020-04-03", "2020-04-13"]),
        (["03/04/2020", "04/13/2020"], "", ["2020-03-04", "2020-04-13"]),
        (["03.04.20", "25.12.19"], "de", ["2020-04-03", "2019-12-25"]),
        (["03/04/2020", "05/05/2020", "1 May 2020"], "en", ["03/04/2020", "2020-05-05", "2020-05-01"]),
        (["03/04/2020", "13/04/2020", "04/13/2020"], "en", ["03/04/2020", "2020-04-13", "2020-04-13"]),
        (["2020-03-04", "2020-03-04T10:00:00Z"], "fr", ["2020-03-04", "2020-03-04T10:00:00+00:00"]),
        (["3. März 2020"], "de", ["2020-03-03"]),
        (["2020年3月4日", "2020/03/05"], "ja", ["2020-03-04", "2020-03-05"]),
        (["March 4, 2020", "4 mars 2020"], "x-unknown", ["2020-03-04", "2020-03-04"]),
        (["May 2004", "2 days ago", "soon", "31/02/2020"], "en", ["May 2004", "2 days ago", "soon", "31/02/2020"]),
    ],
)
def test_the_column_decides_the_order_of_day_and_month(texts, language, dates):
    assert parse_column(texts, "date", language) == dates


@given(
    st.lists(st.text("0123456789.,-/:' $€T\u00a0٣", max_size=14), max_size=4),
    st.sampled_from(["price", "number", "date"]),
)
def test_any_column_gives_json_of_the_same_length(texts, kind):
    values = parse_column(texts, kind, "en")
    assert len(json.loads(json.dumps(values, allow_nan=False))) == len(texts)


def test_arabic_digits_and_currencies():
    assert parse_column(["١٬٢٥٠٫٠٠ ر.س.", "٨٥٫٥٠ د.إ"], "price") == [
        {"amount": 1250.0, "currency": "ر.س."},
        {"amount": 85.5, "currency": "د.إ"},
    ]


@pytest.mark.parametrize(
    ("text", "order", "zone", "value"),
    [
        ("03/04/2020", "MDY", None, "2020-03-04"),
        ("13/04/2020", "MDY", None, "2020-04-13"),
        ("4 July 2020 10:00", None, "Europe/Berlin", "2020-07-04T10:00:00+02:00"),
        ("4 July 2020", None, "Europe/Berlin", "2020-07-04"),
        ("4 July 2020 10:00 IST", None, "Asia/Kolkata", "2020-07-04T10:00:00+05:30"),
        ("July 4, 2020 3:15 PM ET", None, "America/New_York", "2020-07-04T15:15:00-04:00"),
        ("July 4, 2020 3:15 PM", None, None, "2020-07-04T15:15:00"),
        ("4 July 2020 10:00 (CEST)", None, "Asia/Tokyo", "2020-07-04T10:00:00+02:00"),
        ("Sat, 04 Jan 2020 10:00:00 GMT", None, None, "2020-01-04T10:00:00+00:00"),
        ("January 4, 2020 10am PST", None, None, "2020-01-04T10:00:00-08:00"),
        ("4 July 2020 10:00 UTC+2", None, None, "2020-07-04T10:00:00+02:00"),
        ("2020-07-04T10:00-12:00", None, "Asia/Tokyo", "2020-07-04T10:00:00-12:00"),
        ("2020-07-04 10:00:00-05:00", None, None, "2020-07-04T10:00:00-05:00"),
    ],
)
def test_what_a_date_leaves_open_is_settled_by_the_field(text, order, zone, value):
    assert typed.parse_column([text], "date", "en", order, zone) == ([value], None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("03/04/2020", "`order`"),
        ("4 July 2020 10:00-12:00", "span of time"),
        ("4 July 2020, 10:00 am – 11:30 am", "span of time"),
        ("4 July 2020 10:00 IST", "`zone`"),
        ("July 4, 2020 3:15 PM ET", "`zone`"),
        (f"25.12.{(date.today().year + 30) % 100:02}", "century"),
    ],
)
def test_a_date_is_never_guessed(text, said):
    values, doubt = typed.parse_column([text], "date", "en")
    assert (values, said in doubt) == ([text], True)
