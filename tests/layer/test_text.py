import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.layer.text import fold, fold_with_offsets

RAISED = "font-size: 60%; vertical-align: super"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>un<b>believ</b>able</p>", "unbelievable"),
        ("<p>one</p><p>two</p>", "one two"),
        ("one<br>two", "one two"),
        ("<p> one \n&nbsp; <i>two</i> </p>", "one two"),
        ("<p>hy&shy;phen&#x200b;ated</p>", "hyphenated"),
        ("<span style='margin-right: 9px'>one</span><span>two</span>", "one two"),
        ("<p>café 東京 🙂</p>", "café 東京 🙂"),
    ],
)
def test_text_is_joined_as_a_reader_joins_it(render, html, text):
    assert render(html).text == text


@pytest.mark.parametrize(
    ("whole", "small", "text"),
    [
        ("$12", "99", "$12.99"),
        ("$1,299", "00", "$1,299.00"),
        ("1.299", "95 €", "1.299,95 €"),
        ("was 15,50 now 12", "99", "was 15,50 now 12,99"),
        ("$12.", "99", "$12.99"),
        ("40 m", "2", "40 m2"),
    ],
)
def test_raised_cents_get_their_decimal_mark(render, whole, small, text):
    assert render(f"<p style='font-size: 30px'>{whole}<span style='{RAISED}'>{small}</span></p>").text == text


def test_digits_of_one_size_are_one_number(render):
    assert render("<p>12<b>99</b></p>").text == "1299"


def test_each_token_knows_its_span_of_the_text(render):
    layer = render("<p>by <b>A. Writer</b><img src=a.png width=9 height=9> (2004)</p>")
    spans = [layer.text[start:end] for start, end in zip(layer.text_start, layer.text_end, strict=True)]
    assert spans == ["by", "A. Writer", "", "(2004)"]


def test_folding_forgives_what_a_person_would_type_differently():
    assert fold("“It’s  A – B”") == fold('"it\'s a-b"')
    assert fold("12.50") != fold("1250")


@given(st.text())
def test_each_folded_character_points_at_its_origin(text):
    folded, offsets = fold_with_offsets(text)
    assert folded == fold(text)
    assert all(character in fold(text[offset]) for character, offset in zip(folded, offsets, strict=True))
