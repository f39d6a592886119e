"""Files that would run code, leave their folder or exhaust the machine are refused by name."""

import re
import subprocess
import sys

import pytest

from tests.wrapper.test_store import TEXT, WRAPPER
from vexspider.errors import VexspiderError, WrapperError
from vexspider.reader.logins import Logins
from vexspider.wrapper.file import parse
from vexspider.wrapper.limits import MOST_BYTES, SETTING
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store, bundled_folder

LAUGHS = "a0: &a0 [ha, ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
CAPPED = """
import resource, sys
from pathlib import Path
from vexspider.errors import VexspiderError
from vexspider.learn.example import load_examples
from vexspider.reader.logins import Logins
from vexspider.wrapper.store import Store
resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
readers = {".yaml": lambda f: Store(".").load(f.stem), ".json": lambda f: load_examples(f, {}), ".access": Logins}
for file in map(Path, sys.argv[1:]):
    try:
        readers[file.suffix](file)
    except VexspiderError as error:
        print(error)
"""


def test_excess_is_refused_under_a_cap_on_memory_and_time(tmp_path):
    yaml_cases = {
        "huge": (None, "is larger than 1000000 bytes; VEXSPIDER_MAX_WRAPPER_BYTES raises"),
        "deep": ("[" * 400_000 + "]" * 400_000, "nested more than 32 deep"),
        "dashes": ("- " * 400_000, "nested more than 32 deep"),
        "laughs": (LAUGHS, "aliases stand for more than 100000 characters"),
        "echo": (f"a: &a {'x' * 90_000}\nb: [{'*a, ' * 100_000}]", "aliases stand for more than 100000 characters"),
        "chain": ("a: &a []\n" + "".join(f"a{n}: &a [*a]\n" for n in range(999)), "nested more than 32 deep"),
    }
    cases = {f"{name}.{kind}": case for name, case in yaml_cases.items() for kind in ("yaml", "access")}
    cases |= {
        "commas.yaml": (f"{TEXT}  relations: {{? 'left({', ' * 400_000}x': 1}}", "is no relation"),
        "fields.yaml": ("format: 1\nfields: {" + "".join(f"f{n}: {{}}," for n in range(501)) + "}", "at most 500"),
        "huge.json": yaml_cases["huge"],
        "deep.json": yaml_cases["deep"],
        "lists.json": ('{"a": ' + "[" * 600 + "]" * 600 + "}", "a: nested more than 32 deep"),
        "keys.json": ("{" + "".join(f'"k{n}":1,' for n in range(80_000)) + '"k79999":2}', "'k79999' is given twice"),
        "records.json": ("[" + "".join(f'{{"k{n}":1}},' for n in range(30_000)) + "{}]", "more than 500 fields"),
    }
    for name, (content, _) in cases.items():
        with (tmp_path / name).open("w", encoding="utf-8") as file:
            file.write(content) if content else file.truncate(2**31)
    done = subprocess.run([sys.executable, "-c", CAPPED, *cases], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    for line, (name, (_, cause)) in zip(done.stdout.splitlines(), cases.items(), strict=True):
        assert line.startswith(name) and cause in line and len(line) < 250


def test_the_limit_is_far_above_a_learned_wrapper():
    assert 20 * len((bundled_folder() / "amazon_books.yaml").read_bytes()) < MOST_BYTES


def test_the_limit_is_set_by_argument_or_else_by_the_environment(tmp_path, monkeypatch):
    size = Store(tmp_path).save("books", WRAPPER).stat().st_size
    monkeypatch.setenv(SETTING, str(size - 1))
    assert Store(tmp_path, most_bytes=size).load("books") == WRAPPER
    with pytest.raises(WrapperError, match=rf"books\.yaml is larger than {size - 1} bytes"):
        Store(tmp_path).load("books")
    with pytest.raises(WrapperError, match=r"cannot write .*other\.yaml: it is larger"):
        Store(tmp_path).save("other", WRAPPER)


@pytest.mark.parametrize("limit", [0, -1, "", "2MB", "1.5", 10**30])
def test_a_bad_limit_is_named(limit):
    with pytest.raises(VexspiderError, match=f"{SETTING} is .* must be a whole number"):
        Store(most_bytes=limit)


def test_a_revision_over_the_limit_is_not_restored(tmp_path):
    revisions = Revisions(Store(tmp_path, most_bytes=1000), "books")
    revisions.add(WRAPPER, "first")
    revisions.add(WRAPPER.model_copy(update={"render": "live"}), "second")
    (revisions.folder / "1.yaml").write_text(TEXT + "#" * 1000, "utf-8")
    with pytest.raises(WrapperError, match=r"1\.yaml is larger than 1000 bytes"):
        revisions.restore()


def test_a_small_alias_is_written_out():
    text = TEXT.replace("title: {type: text}", "title: &same {type: text, quantifier: '?'}\n  other: *same")
    assert parse(text.encode(), "file").fields["other"] == WRAPPER.fields["größe"]


@pytest.mark.parametrize("value", ["!!python/object/apply:os.mkdir [made]", "!!python/name:os.getcwd", "!include made"])
def test_a_tag_is_refused_and_not_run(value, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(WrapperError, match="line 10: query_url: YAML tags are not allowed"):
        parse(f"{TEXT}query_url: {value}".encode(), "file")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["../up", "/etc/x", "a\\b", ".."])
def test_the_name_of_a_detail_wrapper_or_of_revisions_cannot_leave_the_folder(name, tmp_path):
    with pytest.raises(WrapperError, match=r"line 10: navigation\.details\.title: .* is no wrapper name"):
        parse(f"{TEXT}navigation: {{details: {{title: {name}}}}}".encode(), "file")
    with pytest.raises(WrapperError, match="no wrapper name"):
        Revisions(Store(tmp_path), name)


@pytest.mark.parametrize("follows", ["../../books", "9" * 5000], ids=["path", "long"])
def test_a_revision_follows_only_a_number(follows, tmp_path):
    revisions = Revisions(Store(tmp_path), "books")
    revisions.add(WRAPPER, "first")
    revisions.add(WRAPPER.model_copy(update={"render": "live"}), "second")
    revisions.diff_file(2).write_text(f"Follows: {follows}\n")
    with pytest.raises(WrapperError, match="none came before it"):
        revisions.restore()


def _slot(look):
    return f"  template: {{record: li, slots: {{title: {{unit: image, cues: {{look: {{{look}: 1}}}}}}}}}}"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{type: text}", "{selector: 'a|b'}", "title.selector: not a CSS selector: a page has no namespace 'a'"),
        ("{type: text}", "{selector: 'a[n|b]'}", "no namespace 'n'"),
        ("{type: text}", "{selector: \"[a='\\x01']\"}", "title.selector: not a CSS selector"),
        ("{type: text}", f"{{selector: {'a ' * 5000}}}", "at most 1000 characters"),
        ("{type: text}", "{pattern: 'a{99999999999}'}", "title.pattern: not a regular expression"),
        ("{type: text}", "{pattern: '(((a{999}){999}){999})?'}", "with its repeats written out"),
        ("{type: text}", f"{{pattern: '{'(' * 40}a{')+' * 40}'}}", "with its repeats written out"),
        ("{type: text}", "{pattern: '[[:digit:]]+'}", "title.pattern: not a regular expression"),
        ("{type: text}", f"{{pattern: '{'(' * 2000}{')' * 2000}'}}", "nested too deeply"),
        ("{type: text}", "{pattern: '(?{ print 1 })'}", "not a regular expression"),
        ("records: 3", f"records: {10**400}", "line 7: layouts[0].records: should be less than"),
        ("{fill: 0.5}", "{}\n  looks: {title: {size: nan}}", "title.size: should be a finite number"),
        ("{fill: 0.5}", "{length: [1e308, 1]}", "title.length[0]: should be less than"),
        ("größe", '"a\\nb"', "line 4: fields.'a\\nb': 'a\\nb' is no field name"),
        ("", f"  surrounding_length: {10**400}", "line 10: layouts[0].surrounding_length: should be less than"),
        ("", f"  vex: {{types: {{}}, anchor: a, reach: [{10**400}, 1]}}", "vex.reach[0]: should be less than"),
        ("", _slot("image wide tall"), "line 10: layouts[0].template.slots.title.cues: an image's look is"),
        ("", _slot(f"image {10**400} 1"), "an image's look is"),
        ("", "viewport: [99999, 900]", "line 10: viewport[0]: should be less than"),
        ("", "query_url: https://shop.example/s?q={q}", "line 10: query_url: should be a URL with {query}"),
        ("", "query_url: file:///{query}", "query_url: should be a URL"),
        ("{type: text}", "{selector: “td.size”}", "title.selector: write straight quotes"),
        ("format: 2", "```yaml\nformat: 2", "line 1: not valid YAML: remove the ``` lines"),
        ("format: 2", "format:\xa02", "not valid YAML: a no-break space"),
        ("  title: {type", "\ttitle: {type", "line 3: not valid YAML: indent with spaces"),
        ("", "---\nformat: 2", "line 10: a second YAML document"),
        ("", "title: !%C0%80 a", "not valid YAML"),
    ],
    ids=lambda text: text[:30],
)
def test_an_edit_that_would_fail_later_is_refused_on_load(old, new, message):
    with pytest.raises(WrapperError, match=rf"\Afile, .*{re.escape(message)}.*\Z"):
        parse((TEXT.replace(old, new) if old else TEXT + new).encode(), "file")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a: {cookies: {hush: 1, hush: 2}}", "line 1: this key is already on line 1"),
        ("a: {proxy: *hush}", "line 1: this YAML alias names nothing"),
        ("a: {proxy: !hush }", "line 1: YAML tags are not allowed"),
        ("a:\n\tproxy: hush", "line 2: not valid YAML: indent with spaces"),
        ("a: {}\n“*”: {proxy: 'http://me:hush@a.example'}", "line 2: should be names of wrappers"),
        ("a: {site: 'http://a.example', state: deep.json}", "deep.json is nested too deeply"),
        ("a: {site: 'http://a.example', state: ~no-such-user/x}", "cannot read"),
        ("a: {site: 'http://a.example', state: \"\\0\"}", "cannot read"),
    ],
)
def test_an_access_file_is_refused_like_a_wrapper_but_without_its_text(tmp_path, content, message):
    (tmp_path / "deep.json").write_text("[" * 100_000)
    (tmp_path / "access.yaml").write_text(content, "utf-8")
    with pytest.raises(VexspiderError, match=message) as refusal:
        Logins(tmp_path / "access.yaml")
    assert "hush" not in str(refusal.value)


def test_an_access_file_may_share_a_login_by_an_alias(tmp_path):
    content = "a: &shop {site: 'http://a.example', headers: {X-Key: null}}\r\nb: *shop\r\n"
    (tmp_path / "access.yaml").write_bytes(content.encode("utf-16"))
    assert Logins(tmp_path / "access.yaml").of("b").headers == {"X-Key": "null"}
