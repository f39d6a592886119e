import json
import re

import pytest

from vexspider.errors import ExampleError
from vexspider.learn.example import Given, examples_from, examples_from_fields, load_examples
from vexspider.wrapper.model import FieldSpec

RECORD = {"title": "Größe “S”", "tags": ["a", "b"], "cover": {"image": "/c.png"}, "url": {"link": "/b?x=1"}}
EXAMPLE = {
    "title": Given(("Größe “S”",)),
    "tags": Given(("a", "b"), many=True),
    "cover": Given(("/c.png",), "image"),
    "url": Given(("/b?x=1",), "link"),
}


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "e.json").write_bytes(text.encode(encoding))
        return load_examples(tmp_path / "e.json", {})

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_holds_one_record(load, encoding):
    assert load(json.dumps(RECORD, ensure_ascii=False, indent=1).replace("\n", "\r\n"), encoding) == [EXAMPLE]


def test_fields_say_the_same_as_a_file():
    fields = ["title=Größe “S”", "tags=a", "cover:image=/c.png", "tags=b", "url:link=/b?x=1"]
    assert examples_from_fields(fields, {}) == [EXAMPLE]


def test_one_value_can_stand_for_a_list(load):
    expected = [{"tags": Given(("a",), many=True), "photos": Given(("/1.png",), "image", many=True)}]
    assert examples_from_fields(["tags:list=a", "photos:image:list=/1.png"], {}) == expected
    assert load('{"tags": ["a"], "photos": [{"image": "/1.png"}]}') == expected
    assert load('{"tags": ["a", ""], "photos": {"image": ["/1.png"]}}') == expected


def test_numbers_keep_their_spelling(load):
    assert load('{"price": 140.50, "rank": 1e3}') == [{"price": Given(("140.50",)), "rank": Given(("1e3",))}]


def test_further_records_may_lack_a_field(load):
    assert load('[{"a": "1", "b": null, "c": "x"}, {"a": "2", "b": "3", "c": ["y"]}]') == [
        {"a": Given(("1",)), "b": Given(()), "c": Given(("x",), many=True)},
        {"a": Given(("2",)), "b": Given(("3",)), "c": Given(("y",), many=True)},
    ]


def test_an_emitted_record_is_an_example_for_its_wrapper():
    known = {"url": FieldSpec(type="link"), "tags": FieldSpec(quantifier="*"), "note": FieldSpec()}
    record = {"url": "/b", "tags": "a", "note": None, "_url": "/page"}
    wanted = {"url": Given(("/b",), "link"), "tags": Given(("a",), many=True), "note": Given(())}
    assert examples_from(record, known) == [wanted]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ", line 1, column 1: not valid JSON: expecting value, but the file ends"),
        ("```json\n{}", "but found '```json'"),
        ('{\n"a": “b”}', ', line 2, column 6: not valid JSON: write straight double quotes ("), not “'),
        ('{"a": "b",}', "comma"),
        ('{"a": "b"}\n{"a": "c"}', ", line 2, column 1: not valid JSON: more follows the first record"),
        ('{"a": "b", "a": "c"}', ": 'a' is given twice"),
        ('{"a": "b", " a": "c"}', ": 'a' is given twice"),
        ('{"a": "\\ud800"}', ": a: not UTF-8 text, or a \\u escape that is half a character"),
        ("[]", ": the list holds no record"),
        ("{}", ": the record has no values"),
        ('[{"a": "b"}, "c"]', ", record 2: should be a record"),
        ('{"a": "b", "c": null}', ": c: has no value"),
        ('{"a": " "}', ": a: has no value"),
        ('{"a": ["b", {"href": "c"}]}', ": a[0]: should be a record"),
        ('{"a": [["b"]]}', ": a: a list cannot hold another list"),
        ('[{"a": "b"}, {"a": {"link": "c"}}]', ": a: is given as text and as link"),
        ('{"_a": "b"}', ": '_a' is no field name"),
    ],
)
def test_a_malformed_file_is_named_with_the_place(load, text, message):
    with pytest.raises(ExampleError, match=rf"e\.json.*{re.escape(message)}"):
        load(text)


def test_another_encoding_is_named(load):
    with pytest.raises(ExampleError, match="line 2: not UTF-8"):
        load('{\n"a": "é"}', "cp1252")


@pytest.mark.parametrize(
    ("field", "message"),
    [("title", "name=value"), ("a:url=b", "may end in :link"), ("a=", "a: has no value"), ("=b", "no field name")],
)
def test_a_malformed_field_is_named(field, message):
    with pytest.raises(ExampleError, match=f"--field.*{message}"):
        examples_from_fields([field], {})
