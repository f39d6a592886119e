"""Records whose parts have classes of their own, which differ in one word."""

import pytest

from tests.engine.pages import page

PARTS = ("amount", "unit", "name", "note")
NEEDS = [
    dict(zip(PARTS, values, strict=True))
    for values in [
        ("2", "cups", "water", "just boiled"),
        ("1", None, "lemon", "thinly sliced"),
        ("3", "cups", "milk", None),
        ("1", "spoon", "honey", "or to taste"),
        ("4", None, "cloves", "lightly crushed"),
        ("2", "cups", "ice", None),
        ("5", "sprigs", "mint", "with their stalks"),
        ("1", "pinch", "salt", None),
    ]
]


def needs(records):
    parts = ((f"<span class=brew-card-need-{n}>{v}</span>" for n, v in record.items() if v) for record in records)
    return page(f"<ul>{''.join('<li class=brew-card-need>' + ' '.join(own) for own in parts)}</ul>")


@pytest.mark.parametrize("names", [PARTS, ("amount", "name"), ("amount", "unit")])
def test_a_part_that_moves_up_into_an_absent_one_s_place_keeps_its_field(learned, names):
    wanted = [{name: need[name] for name in names} for need in NEEDS]
    assert learned(needs(NEEDS), wanted[0]) == wanted


def test_a_record_that_has_only_one_named_part_stays(teach, reading):
    later = [*NEEDS[2:], dict.fromkeys(PARTS) | {"name": "Black pepper, to taste"}, *NEEDS[:2]]
    assert reading(teach(needs(NEEDS), NEEDS[0]), needs(later)).records == later
