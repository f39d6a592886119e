import shlex
import subprocess
import sys

import pytest

from tests.cli.conftest import run_in
from vexspider.cli import main
from vexspider.cli.arguments import _parsers, parse

COMMANDS = list(_parsers()[1])
NEW = "learn new page.html --example example.json"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("", 2, "give a command"),
        ("lern", 2, "invalid choice"),
        ("extract books", 2, "required: PAGE"),
        ("learn new page.html", 2, "--example --field --like is required"),
        (f"{NEW} --replace --correct", 2, "not allowed with"),
        (f"{NEW} --tolerance 3", 2, "--tolerance should be less than or equal to 1"),
        (f"{NEW} --parse price=money", 2, "--parse price: should be 'price', 'number', 'date', "),
        (f"{NEW} --parse cost=price", 2, "it has title, author, price"),
        (f"{NEW} --pattern 'price=('", 2, "not a regular expression"),
        (f"{NEW} --selector price=..", 2, "not a CSS selector"),
        (f"{NEW} --query-url http://127.0.0.1/", 2, "{query}"),
        (f"{NEW} --start-url shop.example", 2, "--start-url"),
        ("learn books page.html --example example.json --add-layout --engine vex", 2, "needs --replace"),
        ("explain books --picture a.png", 2, "needs a PAGE"),
        ("learn books page.html --example example.json", 1, "pass --replace, --add-layout or --correct"),
        (f"{NEW} --add-layout", 1, "unknown wrapper 'new'"),
        ("learn ../up page.html --example example.json", 1, "no wrapper name"),
        ("learn new page.html --example gone.json", 1, "cannot read gone.json"),
        ("learn new page.html --example page.html", 1, "page.html, line 1, column 1"),
        ("label books", 2, "required: PAGE"),
        ("label ../up page.html", 1, "no wrapper name"),
        ("label bad page.html", 1, "bad.yaml, line 2: fields"),
        ("label new ftp://127.0.0.1/", 1, "give an http or https URL"),
        ("extract boks page.html", 1, "books"),
        ("verify bad page.html", 1, "bad.yaml, line 2: fields"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(books, tmp_path, monkeypatch, capsys, line, code, message):
    monkeypatch.chdir(tmp_path)
    books.with_name("bad.yaml").write_text("format: 1\nfields: 3")
    before = contents(tmp_path)
    assert main(shlex.split(line)) == code
    out, err = capsys.readouterr()
    [said] = err.splitlines()
    assert message in said
    assert (out, contents(tmp_path)) == ("", before)


@pytest.mark.parametrize("line", [NEW, "extract books page.html", "label books page.html --no-open"])
def test_without_a_browser_it_says_how_to_get_one(books, tmp_path, line):
    nowhere = str(tmp_path / "nowhere")
    done = run_in(tmp_path, *line.split(), PATH=nowhere, PLAYWRIGHT_BROWSERS_PATH=nowhere, VEXSPIDER_CHROMIUM="")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert "playwright install chromium" in done.stderr


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_help_has_examples_that_parse(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    examples = [line for line in capsys.readouterr().out.splitlines() if line.startswith(f"  vexspider {command}")]
    assert examples
    assert all(parse(shlex.split(example)[1:])[0] in COMMANDS for example in examples)


@pytest.mark.parametrize(
    ("modules", "spared"),
    [
        ("vexspider.cli", {"pydantic", "numpy", "playwright", "rich", "scrapy"}),
        ("vexspider.cli.list, vexspider.cli.explain", {"numpy", "playwright", "rich", "scrapy"}),
        ("vexspider.cli.extract", {"dateparser", "rich", "scrapy"}),
    ],
)
def test_a_command_imports_only_what_it_needs(modules, spared):
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], text=True)
    assert not spared & set(loaded.split())
