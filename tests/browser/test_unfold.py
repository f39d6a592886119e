"""Which hidden text is folded, and is read once a wrapper asks for that."""

import pytest

STYLE = "<style>.off{display:none!important}.hand{cursor:pointer}.shut{max-height:0;overflow:hidden}</style>"
FOLDED = {
    "details": (
        "<details name=a><summary>Q</summary><p>A</p></details><details name=a><summary>R</summary>B</details>",
        "Q A R B",
    ),
    "a panel that its button names": (
        "<h3><button aria-controls=p>Q</button></h3><p>x</p><div id=p hidden>A</div>",
        "Q x A",
    ),
    "tabs by links": (
        '<a href="#one">1</a> <a href="#two">2</a><div id=one>A</div><div id=two class=off>B</div>',
        "1 2 A B",
    ),
    "tabs by their role": ("<div role=tabpanel>A</div><div role=tabpanel style='visibility:hidden'>B</div>", "A B"),
    "tabs by their class": ('<div class="tab-pane">A</div><div class="tab-pane off">B</div>', "A B"),
    "a heading that can be clicked": ("<h3 class=hand>Q</h3><div class=shut><p>A</p></div>", "Q A"),
    "an accordion by its names": ("<div class=faq><h3>Q</h3><div class=off>A</div></div>", "Q A"),
    "tabs behind a bar": ("<p><button>1</button> <button>2</button></p><div>A</div><div hidden>B</div>", "1 2 A B"),
    "buttons that differ": ("<button>Q</button><p hidden>A</p><button>R</button><p hidden>B</p>", "Q A R B"),
    "a checkbox's label": ("<input type=checkbox id=c hidden><label for=c>Q</label><p class=off>A</p>", "Q A"),
    "a summary that only says more": (
        "<div>It was <details><summary>Read more</summary>good.</details></div>",
        "It was good.",
    ),
    "a fold within a fold": (
        "<details><summary>Q</summary><details><summary>R</summary>A</details></details>",
        "Q R A",
    ),
    "a hidden rest": (
        '<p>It was<span>…</span><span class=off> good. <a href="#">Less</a></span> <a href="#">Read more</a></p>',
        "It was good.",
    ),
    "an ellipsis in the text": (
        "<p>It was...<span hidden> good.</span></p><button>Mehr lesen</button>",
        "It was good.",
    ),
    "a teaser and its whole": ("<p>It was… <button>More</button></p><p hidden>It was good.</p>", "It was good."),
    "clipped lines": (
        '<p style="height:9px;overflow:hidden">It was good.</p><button>Read more</button>',
        "It was good.",
    ),
    "the rest of a list": ("<ul><li>A</li><li hidden>B</li><li hidden>C</li></ul><button>Show all</button>", "A B C"),
}
NOT_FOLDED = {
    "a decoy": "<p><span class=off>$99</span><span>$10</span> <button>Add to cart</button></p>",
    "a message that a button will bring": "<button>Add to cart</button><div hidden>Added!</div>",
    "the same message for each": "<div><button>Add to cart</button><p hidden>Added!</p></div>" * 2,
    "a badge in a card that can be clicked": "<div class=hand><h3>Assam</h3><div class=off>Sale</div></div>",
    "a decoy after a heading": "<h3>Assam</h3><div class=off>$99</div>",
    "a copy for another screen": "<div><p>$10</p><p class=off>$10</p><button>More</button></div>",
    "a menu": "<nav><button aria-controls=m>Menu</button><ul id=m hidden><li>Home</li></ul></nav>",
    "a dialog": '<button data-target="#d">Sizes</button><div id=d class=off style="position:fixed">Chart</div>',
    "a hidden control's panel": "<p>A</p><button class=off aria-controls=p>Q</button><div id=p hidden>B</div>",
    "a link to another page": '<p>It was<span class=off> good</span> <a href="/1">Read more</a></p>',
    "a form that hides its properties": "<form><input name=matches><input name=closest><p hidden>A</p></form>",
}


@pytest.mark.parametrize(("html", "text"), FOLDED.values(), ids=FOLDED)
def test_folded_text_is_read_without_its_control(render, html, text):
    assert render(STYLE + html, unfold=True).text == text
    assert render(STYLE + html).text != text


@pytest.mark.parametrize("html", NOT_FOLDED.values(), ids=NOT_FOLDED)
def test_other_hidden_text_stays_out(render, html):
    assert render(STYLE + html, unfold=True).text == render(STYLE + html).text
