"""An article's whole body, from its first and last words."""

import pytest

from tests.engine.pages import page
from vexspider.wrapper.model import FieldSpec

FIRST = [
    "The first flush came late this year, after a dry spring in the hills.",
    "Growers say that the leaf is small, and all the sweeter for it.",
    "Our buyer returns on Friday with samples from nine gardens.",
]
LATER = [
    f"Paragraph {word} tells how the {word} kettle was mended at last."
    for word in ["one", "two", "three", "four", "five"]
]
DESIGNS = {
    "own element": '<div class="body">{}</div><p class="tags">Filed under news</p>',
    "among other things": '{}<p class="tags">Filed under news</p><div class="share"><a href="/s">Share this</a></div>',
}


def article(title, paragraphs, design="own element"):
    body = "".join(text if text.startswith("<") else f"<p>{text}</p>" for text in paragraphs)
    return page(
        f'<article><h1>{title}</h1><p class="by">By Ida Marsh</p>{DESIGNS[design].format(body)}</article>', title=title
    )


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize(
    ("shown", "given"),
    [
        (FIRST, "The first flush … from nine gardens"),
        (FIRST[:1], "the first flush...in the hills."),
        (FIRST, "\n\n".join(FIRST)),
    ],
    ids=["abbreviated", "one paragraph", "typed out"],
)
def test_the_whole_text_comes_with_its_paragraphs_apart(taught, reading, design, shown, given):
    wrapper = taught(article("A late spring", shown, design), {"title": "A late spring", "body": given})
    for paragraphs in (shown, LATER, LATER[:1]):
        found = reading(wrapper, article("Kettles", paragraphs, design))
        assert (found.records[0]["body"], found.verdict.status) == ("\n\n".join(paragraphs), "ok")


RICH = [
    '<p onclick="x()" style="color:red">Fill the <b>pot</b>, '
    'as <a href="/guide?a=1&amp;b=2">the guide</a> says.<br>Wait.</p>',
    "<h2>What &lt;script&gt; needs</h2>",
    '<aside><p>Advertisement</p></aside><script>x()</script><p><a href="javascript:x()">Bare</a> words.</p>',
    "<ul><li>Soft water</li><li>A warm cup</li></ul>",
]


@pytest.mark.parametrize("design", DESIGNS)
def test_headings_and_lists_within_it_are_kept_and_asides_are_not(taught, reading, design):
    wrapper = taught(
        article("A late spring", FIRST, design), {"title": "A late spring", "body": "The first … gardens."}
    )
    assert reading(wrapper, article("Kettles", RICH, design)).records[0]["body"] == (
        "Fill the pot, as the guide says.\nWait.\n\nWhat <script> needs\n\nBare words.\n\nSoft water\nA warm cup"
    )


def test_as_cleaned_html(taught, reading):
    example = {"title": "A late spring", "body": "The first … gardens."}
    wrapper = taught(article("A late spring", FIRST), example, body=FieldSpec(parse="html"))
    assert reading(wrapper, article("Kettles", RICH)).records[0]["body"] == (
        '<p>Fill the <b>pot</b>, as <a href="http://127.0.0.1:9/guide?a=1&amp;b=2">the guide</a> says.<br>Wait.</p>'
        "<h2>What &lt;script&gt; needs</h2><p><a>Bare</a> words.</p><ul><li>Soft water</li><li>A warm cup</li></ul>"
    )


def test_an_ellipsis_that_the_page_has_stands_for_itself(taught, reading):
    html = article("Wait … and see", ["Wait for the kettle, and see."])
    wrapper = taught(html, {"title": "Wait ... and see"})
    assert (wrapper.fields["title"].parse, reading(wrapper, html).records) == (None, [{"title": "Wait … and see"}])


def test_in_a_list_whose_example_has_one_paragraph(taught, reading):
    posts = {"Ida": FIRST[:1], "Wen": FIRST[1:], "Omar": LATER[:3], "Pia": LATER[4:]}
    form = '<div class="post"><h3>{}</h3><div class="text"><p>{}</p></div></div>'
    html = page("".join(form.format(name, "</p><p>".join(own)) for name, own in posts.items()))
    found = reading(taught(html, {"by": "Ida", "text": "The first … the hills."}), html)
    assert found.records == [{"by": name, "text": "\n\n".join(own)} for name, own in posts.items()]
