"""What the in-page script sees."""

import pytest


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>secret</p>",
        "<div style='display: none'><p>secret</p></div>",
        "<p style='visibility: hidden'>secret</p>",
        "<div style='opacity: 0'><p>secret</p></div>",
        "<details><summary></summary>secret</details>",
        "<template>secret</template><script>'secret'</script><!-- secret -->",
        "<select><option>secret</select>",
    ],
)
def test_hidden_text_is_left_out(render, hidden):
    assert render(f"<p>shown</p>{hidden}").texts == ["shown"]


def test_each_line_of_preformatted_text_is_a_line(render):
    layer = render("<pre>one  two\n\n<b>three</b> four\nfive</pre><p>six\nseven")
    assert layer.texts == ["one two", "three", "four", "five", "six seven"]
    assert [layer.starts_line(token) for token in range(5)] == [True, True, False, True, True]
    assert layer.token_boxes[1, 1] == layer.token_boxes[2, 1] < layer.token_boxes[3, 1]


def test_a_thin_rule_ends_a_line(render):
    layer = render("<b>one</b><hr noshade size=1><b>two</b>")
    assert (layer.text, layer.starts_line(1)) == ("one two", True)


def test_a_visible_child_of_a_hidden_element_is_kept(render):
    assert render("<p style='visibility: hidden'>no <b style='visibility: visible'>yes</b></p>").texts == ["yes"]


@pytest.mark.parametrize(
    "style",
    [
        "position: absolute; clip: rect(0, 0, 0, 0)",
        "position: absolute; clip-path: inset(50%)",
        "position: absolute; width: 1px; height: 1px; overflow: hidden",
        "position: absolute; left: -9999px",
    ],
)
def test_screen_reader_text_is_kept_and_flagged(render, style):
    layer = render(f"<p>$<span style='{style}'>five dollars</span>5</p>")
    assert layer.text == "$5"
    assert not layer.is_shown_text(layer.texts.index("five dollars"))
    assert layer.element_text(layer.tags.index("span")) == "five dollars"


def test_a_page_that_fades_in_is_read_as_it_ends(render):
    css = "@keyframes in { to { opacity: 1 } } p { opacity: 0; animation: in 60s 60s forwards }"
    assert render(f"<style>{css}</style><p>late</p>").text == "late"


def test_an_open_shadow_root_is_read_in_the_order_it_is_shown(render):
    layer = render("""<div><template shadowrootmode=open><h2><slot name=title></slot></h2>by <slot></slot></template>
        <i>Ada</i><b slot=title>Notes</b><u slot=nowhere>unused</u></div>""")
    assert layer.text == "Notes by Ada"


@pytest.mark.parametrize("origin", ["site", "other_site"])
def test_a_frame_is_read_in_its_place(request, site, lay_out, origin):
    host = request.getfixturevalue(origin)
    inner = host.put("/in/list", "<body style='margin: 0'><a style='display: block' href='tea'>inside</a>")
    frame = f"<iframe src='{inner}' style='position: absolute; left: 300px; top: 200px; border: 0'></iframe>"
    layer = lay_out(site.url(), f"<p>before</p>{frame}<p>after</p>")
    assert layer.text == "before inside after"
    assert layer.element_boxes[layer.owners[1]][:2].tolist() == [300, 200]
    assert layer.hrefs[layer.links[1]] == host.url("/in/tea")
    assert layer.element_text(layer.tags.index("iframe")) == "inside"


@pytest.mark.parametrize(
    "image",
    [
        "<img src='real.jpg'>",
        "<img src='blank.gif' data-src='real.jpg' style='opacity: 0'>",
        "<img data-original='real.jpg'>",
        "<img src='data:,' data-srcset='real.jpg 1x, big.jpg 2x'>",
        "<img src='real.jpg' data-lazy='true'>",
        "<img src='data:,' srcset='real.jpg 1x'>",
        "<img src='data:,' alt='other.jpg' data-deferred='./real.jpg'>",
        "<img src='real.jpg' data-zoom='./big.jpg'>",
        "<picture><source data-srcset='real.jpg 1x, big.jpg 2x'><img src='data:,'></picture>",
        "<picture><source srcset='other.webp'><img src='real.jpg'></picture>",
        "<div style='height: 9px' data-bg='real.jpg'></div>",
        "<div style='height: 9px' data-bg='url(real.jpg)'></div>",
        "<img src='real.jpg' loading=lazy style='margin-top: 20000px'>",
        "<div style='height: 9px; background-image: url(real.jpg)'></div>",
    ],
)
def test_an_image_has_the_address_that_it_would_load(site, lay_out, image):
    layer = lay_out(site.url("/shop/list"), image)
    assert layer.texts == [site.url("/shop/real.jpg")]
    assert layer.is_image(0)


def test_links_resolve_against_the_base_element(site, lay_out):
    assert list(lay_out(site.url("/a/b"), "<base href=/c/><a href=' d '>x</a>").hrefs.values()) == [site.url("/c/d")]


@pytest.mark.parametrize(
    ("html", "pending"),
    [("<p>x", False), ("<script type=application/ld+json>{}</script>", False), ("<script>1</script>", True)],
)
def test_a_layer_says_whether_scripts_were_left_unrun(render, html, pending):
    assert render(html).scripts_pending == pending


def test_only_a_visible_password_field_counts(render):
    assert render("<input type=password>").asks_password
    assert not render("<form hidden><input type=password></form>").asks_password


def test_the_names_of_elements_hide_nothing(render):
    of_documents = "URL title body open write close images scripts documentElement querySelectorAll getAnimations"
    of_forms = "localName nodeType nextSibling firstChild shadowRoot getAttribute getAttributeNames"
    forms = "".join(f"<form name={name}></form>" for name in of_documents.split())
    inputs = "".join(f"<input type=hidden name={name}>" for name in of_forms.split())
    for _ in range(2):
        layer = render(f"<title>Names</title>{forms}<form class=search>{inputs}<p>within</p></form><p>after")
        assert (layer.title, layer.url.endswith("/page"), layer.text) == ("Names", True, "within after")
