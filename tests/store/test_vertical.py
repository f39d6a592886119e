"""The vertical's file, and what its rules make of a record."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.errors import WrapperError
from vexspider.store.shaping import Shaper
from vexspider.store.values import Misfit, Notation, typed
from vexspider.wrapper.vertical import ValueType, parse_vertical

FILE = """\
format: 1
fields:
  court: {required: true}
  docket: {type: text, required: true}
  filed: date
  year: integer
  status: {choices: [published, unpublished]}
  judges: {list: true}
  fee: price
keys: [court, docket]
sources:
  ga:
    constants: {court: ga}
    rename: {number: docket}
    from_url: {year: '/(\\d{4})/'}
    values:
      status: {"Pub.": published, "-": null}
    defaults: {status: unpublished}
    filters:
      status: {is_not: Withdrawn}
      filed: {within_days: 30}
      kind: {matches: '^Opinion'}
"""
OWN = {"number": "S1", "filed": "03/02/2026", "status": "PUB.", "judges": "Elm", "fee": "$1,200", "kind": "Opinion"}
SHAPED = {"court": "ga", "docket": "S1", "filed": "2026-03-02", "year": 2026, "status": "published"}
SHAPED |= {"judges": ["Elm"], "fee": {"amount": 1200, "currency": "$"}}


def shaper(text=FILE, order="MDY"):
    content = text if isinstance(text, bytes) else text.encode()
    return Shaper(parse_vertical(content, "courts.yaml"), "ga", dict.fromkeys(OWN, order), date(2026, 3, 14))


def shaped(text=FILE, order="MDY", **changed):
    return shaper(text, order).shape(OWN | changed | {"_url": "https://ga.example/2026/"})


@pytest.mark.parametrize(
    "text",
    [
        FILE,
        FILE.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.replace('"Pub."', "“Pub.”").replace("Withdrawn", "‘Withdrawn’").replace(": date", ": Date"),
    ],
    ids=["plain", "Windows", "UTF-16", "typed"],
)
def test_every_rule_applies(text):
    assert shaped(text) == (SHAPED, {}, None)
    assert shaped(text, status="withdrawn").filtered_by == "status"


@pytest.mark.parametrize(
    ("changed", "misfit", "filtered_by"),
    [
        ({"status": "-"}, None, None),
        ({"filed": "February 11, 2026"}, None, "filed"),
        ({"filed": "12 Feb 2026"}, None, None),
        ({"filed": None}, None, "filed"),
        ({"kind": "Order"}, None, "kind"),
        ({"number": None}, "docket: it is required, and has no value", None),
        ({"filed": "soon"}, "filed: 'soon' is no date", None),
        ({"status": "Sealed"}, "status: 'Sealed' is none of published, unpublished: map it under `values`", None),
        ({"number": ["S1", "S2"]}, 'docket: ["S1", "S2"] is a list, and the field holds one value', None),
        ({"fee": "1.200"}, "fee: '1.200' may have a decimal mark or not: set the source's `language`", None),
    ],
)
def test_a_record_fits_is_filtered_or_has_a_reason(changed, misfit, filtered_by):
    found = shaped(**changed)
    assert [": ".join(each) for each in found.misfits.items()] == [misfit] * bool(misfit)
    assert found.filtered_by == filtered_by


def test_an_open_date_is_never_guessed():
    assert "which the month: set the source's `date_order`" in shaped(order=None).misfits["filed"]
    german = shaped(f"{FILE}    date_order: dmy\n    language: de\n", None, filed="02.03.2026", fee="1.200 €").record
    assert (german["filed"], german["fee"]["amount"]) == ("2026-03-02", 1200)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "line 1: format: this release reads formats up to 1, not 2"),
        ("filed: date", "filed: day", "line 5: fields.filed.type: should be 'text'"),
        ("[court, docket]", "[court, case]", "line 10: keys.1.: 'case' is no field of the vertical"),
        ("{number: docket}", "{number: court}", "line 13: .*court gets its value in two ways"),
        ("{number: docket}", "{no: docket}", "renames 'no', which is no field of the wrapper; it has: number"),
        ("    rename: {number: docket}\n", "", "needs 'docket', so rename"),
        ("(\\d{4})", "(\\d", "line 15: .*not a regular expression"),
        ("status: unpublished}", "status: draft}", "default for status does not fit: 'draft' is none of"),
        ("filed: {within", "court: {within", "line 21: .*within_days needs a field .* date"),
        ("is_not", "isnt", "line 20: .*isnt: unknown key"),
        ("kind: {m", "sort: {m", "filters by 'sort'"),
        ("court: ga", "court: !!python/object/apply:os.getcwd []", "YAML tags are not allowed"),
    ],
)
def test_a_mistake_is_named(old, new, message):
    with pytest.raises(WrapperError, match=message):
        shaper(FILE.replace(old, new))


@given(st.integers(0, len(FILE)), st.integers(0, 12), st.text("[]{}:,-*&'\" \na1", max_size=4))
def test_a_damaged_file_is_read_or_refused_in_one_line(start, cut, put):
    try:
        assert parse_vertical((FILE[:start] + put + FILE[start + cut :]).encode(), "courts.yaml").sources
    except WrapperError as error:
        assert str(error).startswith("courts.yaml, line ") and "\n" not in str(error)


@given(st.text("0123456789.,-/:$eT yes", max_size=22) | st.dates().map(str), st.sampled_from(ValueType.__args__))
def test_a_typed_value_keeps_its_type(text, kind):
    try:
        value = typed(text, kind, Notation("en"))
    except Misfit as misfit:
        assert repr(text) in str(misfit)
    else:
        assert typed(value, kind, Notation()) == value
