import json

import pytest

from vexspider.errors import PageError
from vexspider.layer import Layer, Look

PAGE = """<title>Shop</title><ul><li hidden>gone<li class="a b"><a href=/tea>Thé <b>vert</b></a>
<li><s style="font: italic bold 20px serif; color: red"><span>$9</span></s></ul>"""


def test_elements_form_a_tree(render):
    layer = render(PAGE)
    first, second = layer.children[layer.tags.index("ul")]
    bold = layer.tags.index("b")
    assert [layer.tags[element] for element in layer.ancestors(bold)] == ["b", "a", "li", "ul", "body", "html"]
    assert layer.contains(first, bold)
    assert not layer.contains(second, bold)
    assert (layer.sibling_index[first], layer.classes[first], layer.element_text(first)) == (1, ("a", "b"), "Thé vert")


def test_a_token_has_its_look_and_its_link(render):
    layer = render(PAGE)
    assert layer.look(layer.texts.index("$9")) == Look(20, bold=True, italic=True, colour="rgb(255, 0, 0)", struck=True)
    assert layer.hrefs[layer.links[layer.texts.index("vert")]] == layer.url.replace("/page", "/tea")
    assert layer.links[layer.texts.index("$9")] == -1


def test_a_saved_layer_loads_as_it_was(render, tmp_path):
    layer = render(PAGE, status=203)
    layer.save(tmp_path / "layer.json")
    loaded = Layer.load(tmp_path / "layer.json")
    assert (loaded.title, loaded.status, loaded.text) == ("Shop", 203, "Thé vert $9")
    assert (loaded.hrefs, loaded.styles, loaded.parents) == (layer.hrefs, layer.styles, layer.parents)
    assert loaded.token_boxes.tolist() == layer.token_boxes.tolist()


@pytest.mark.parametrize("text", ["", "<html>", "[]", '{"version": 1}'])
def test_other_text_is_no_layer(text):
    with pytest.raises(PageError, match="not a token layer"):
        Layer.from_json(text)


def test_a_later_version_is_refused_by_number():
    with pytest.raises(PageError, match="version 99"):
        Layer.from_json(json.dumps({"version": 99}))


@pytest.fixture(scope="module")
def saved(render):
    return render(PAGE).to_json()


@pytest.mark.parametrize(
    ("key", "index", "value"),
    [
        ("parents", 2, "1"),
        ("parents", 2, 2),
        ("elementEnd", 3, -1e308),
        ("elementEnd", 3, 4),
        ("tokenStart", 3, None),
        ("tokenEnd", 3, 3),
        ("texts", 0, ""),
        ("links", 0, 1),
        ("styleIndex", 0, 99),
        ("siblingIndex", 1, 2**40),
        ("attributes", 0, {"class": 1}),
        ("attributes", slice(1), []),
        ("tokenBoxes", slice(4), []),
        ("properties", 3, "size"),
    ],
)
def test_a_damaged_layer_is_refused_by_its_part(saved, key, index, value):
    raw = json.loads(saved)
    raw[key][index] = value
    with pytest.raises(PageError, match=f"not a token layer.*`{key}` is malformed"):
        Layer.from_json(json.dumps(raw))


def test_a_file_that_is_not_text_is_no_layer(tmp_path):
    (tmp_path / "layer.json").write_bytes(b"\xff\xd8")
    with pytest.raises(PageError, match="not a token layer"):
        Layer.load(tmp_path / "layer.json")


def test_a_box_scaled_beyond_any_integer_costs_the_page_nothing(render):
    assert render("<p>Tea<div style='transform: scale(1e30); transform-origin: 0 0'>vast</div>").text == "Tea vast"
