import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.plan.rules import Rule, Rules, inline_effects


@pytest.mark.parametrize(
    ("css", "rules"),
    [
        ("p { color: red; margin: 0 auto }", []),
        ("a:hover .tip { display: none } @media print { .ad { display: none } }", []),
        ("main > P.old, #x { text-decoration: line-through }", [(("p", ".old"), ("main",)), (("#x",), ())]),
        (
            "@media (min-width: 9px) { .sm\\:gone[data-a=b] { display: NONE !important } }",
            [((".sm:gone", "[data-a"), ())],
        ),
        (".card { .note { visibility: hidden } }", [((".note",), ())]),
        (".a :not(.b) { opacity: 0 }", [((), (".a",))]),
    ],
)
def test_what_may_hide_an_element(css, rules):
    assert Rules.of([css]).all == [Rule(own, above, ("hides",)) for own, above in rules]


def test_a_rule_by_siblings_keeps_its_selector_and_generated_text_only_takes_room():
    assert Rules.of([".sold + .price { display: none } i::before { content: '-'; position: absolute }"]).all == [
        Rule((".price",), (), ("hides",), ".sold + .price"),
        Rule(("i",), (), ("spaces",)),
    ]


def test_a_rule_needs_its_names_on_the_element_and_above_it():
    rules = Rules.of(["nav a.x { float: left }"])
    assert rules.taking(frozenset(["a", ".x", ".y"]), frozenset(["nav"]))
    assert not rules.taking(frozenset(["a", ".x"]), frozenset(["main"]))
    assert not rules.taking(frozenset(["b", ".x"]), frozenset(["nav"]))


@given(st.lists(st.sampled_from([*"{}()[];:,.#@>+~&\\\"' ", "a", "display", "none", "media", "not", "0"])).map("".join))
def test_any_text_is_read_as_rules(css):
    assert all(rule.effects for rule in Rules.of([css]).all)
    assert inline_effects(css) <= {"hides", "inline", "block", "spaces"}
