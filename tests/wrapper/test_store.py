import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.errors import WrapperError
from vexspider.wrapper import store as store_module
from vexspider.wrapper.file import dump, parse
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper
from vexspider.wrapper.profile import Profile
from vexspider.wrapper.store import Store

TEXT = """\
format: 2
fields:
  title: {type: text}
  größe: {type: text, quantifier: '?'}
start_url: http://127.0.0.1/bücher
layouts:
- records: 3
  meanings:
    title: {fill: 0.5}
"""
WRAPPER = Wrapper(
    start_url="http://127.0.0.1/bücher",
    fields={"title": FieldSpec(), "größe": FieldSpec(quantifier="?")},
    layouts=[Layout(records=3, profiles={"title": Profile(fill=0.5)})],
)
TRAPS = [
    "no",
    "on",
    "null",
    "~",
    "",
    "1.0",
    "1.10",
    "010",
    "1e3",
    "2004-05-06",
    "12:30",
    "*",
    "<<",
    "=",
    "a: b",
    " x ",
    "a\x85b",
]


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "bundled_folder", lambda: tmp_path / "bundled")
    return Store(tmp_path / "own")


def test_the_file_is_plain_to_read(store):
    assert store.save("books", WRAPPER).read_text(encoding="utf-8") == TEXT
    assert store.load("books") == WRAPPER
    assert [path.name for path in store.folder.iterdir()] == ["books.yaml"]


@given(
    st.lists(st.sampled_from(TRAPS) | st.text(), max_size=8),
    st.sampled_from(["no", "null", "1", "1.0", "2004-05-06", "a b"]),
    st.floats(0, 1),
)
def test_any_text_survives_the_round_trip(texts, name, share):
    profile = Profile(fill=share, words=dict.fromkeys(texts, share))
    layout = Layout(records=2, profiles={name: profile}, surroundings=texts)
    wrapper = Wrapper(start_url=(texts or [None])[0], fields={name: FieldSpec(quantifier="*")}, layouts=[layout])
    assert parse(dump(wrapper).encode(), "file") == wrapper


def test_what_a_person_types_unquoted_stays_text():
    wrapper = parse(f"{TEXT}  surroundings: [no, 1.10, 2004-05-06]\n".encode(), "file")
    assert wrapper.layouts[0].surroundings == ["no", "1.10", "2004-05-06"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_loads(encoding):
    assert parse(TEXT.replace("\n", "\r\n").encode(encoding), "file") == WRAPPER


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 2", "format: 3", "line 1: format: this release reads formats up to 2, not 3: upgrade"),
        ("format: 2", "", "line 1: format: should be 2"),
        ("{type: text}", "{type: txt}", "line 3: fields.title.type: should be 'text', 'link', 'image', 'number'"),
        ("{type: text}", "{typ: text}", "line 3: fields.title.typ: unknown key"),
        ("{type: text}", "{pattern: '('}", "line 3: fields.title.pattern: not a regular expression"),
        ("größe", "title", "line 4: fields.title: this key is already on line 3"),
        ("größe", "_url", "line 4: fields._url: '_url' is no field name"),
        ("'?'", "*", "a lone * or ? needs quotes"),
        ("0.5", "5", "line 9: layouts[0].meanings.title.fill: should be less than or equal to 1"),
        ("- records: 3\n ", "-", "line 7: layouts[0].records: this key is missing"),
        ("    title:", "    titel:", "layout 1 has titel, which `fields` does not list"),
        ("{type: text}", "{type: text", "line 4: not valid YAML"),
        ("{fill: 0.5}", "&a {words: *a}", "this YAML alias names nothing before it"),
        (TEXT[TEXT.index("layouts") :], "layouts: []", "line 6: layouts: there are none"),
        (", quantifier: '?'", "", "line 4: fields.größe: no layout has it"),
        (TEXT, "", "not a wrapper"),
        (TEXT, "- a list", "not a wrapper"),
    ],
)
def test_a_malformed_file_is_named_with_the_place(store, old, new, message):
    store.folder.mkdir()
    store.path("books").write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(WrapperError, match=re.escape(message)) as caught:
        store.load("books")
    assert str(caught.value).startswith(f"{store.path('books')}, line ")
    assert "\n" not in str(caught.value)


def test_another_encoding_is_named():
    with pytest.raises(WrapperError, match="file, line 4: not UTF-8 text"):
        parse(TEXT.encode("cp1252"), "file")


def test_the_folder_comes_before_the_bundled_wrappers(store):
    bundled = Store(store_module.bundled_folder())
    bundled.save("books", WRAPPER)
    bundled.save("news", WRAPPER)
    store.save("books", WRAPPER.model_copy(update={"render": "live"}))
    assert store.names() == ["books", "news"]
    assert (store.load("books").render, store.load("news").render) == ("live", "layout")
    with pytest.raises(WrapperError, match=r"unknown wrapper 'boks'.*known wrappers: books, news$"):
        store.load("boks")


@pytest.mark.parametrize("name", ["../up", "a/b", "a\\b", "/tmp/x", "..", ".hidden", "", "a\n", "C:x"])
def test_a_name_cannot_leave_the_folder(store, tmp_path, name):
    with pytest.raises(WrapperError, match="no wrapper name"):
        store.save(name, WRAPPER)
    assert not list(tmp_path.iterdir())


def test_a_failed_write_keeps_the_old_file(store, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = store.save("books", WRAPPER)
    with pytest.raises(WrapperError, match="layouts: there are none"):
        store.save("books", Wrapper())
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(WrapperError, match=r"cannot write .*No space"):
        store.save("books", WRAPPER.model_copy(update={"render": "live"}))
    assert list(store.folder.iterdir()) == [path]
    assert store.load("books") == WRAPPER
