import pytest

from vexspider.browser import Download
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.plan.compiler import Compiler, Render
from vexspider.plan.document import HtmlDocument
from vexspider.plan.kept import PlanFiles
from vexspider.reader.reading import read
from vexspider.wrapper.model import Wrapper


class Source:
    """Pages of one site, each both rendered and offered to the plans, as a crawl would."""

    def __init__(self, lay_out, sheets, url, html, example, state):
        self.lay_out, self._sheets, self.url, self.state = lay_out, sheets, url, state
        self.wrapper = learn(Wrapper(), lay_out(html), examples_from(example, {}))
        self.compiler = Compiler(self.wrapper, sheets, PlanFiles(state, self.wrapper))

    def next_night(self, sheets=None):
        self.compiler.close()
        self.compiler = Compiler(self.wrapper, sheets or self._sheets, PlanFiles(self.state, self.wrapper))

    def attempt(self, html, status=200):
        if self.compiler.could_load(document := HtmlDocument(self.url, html)):
            self.compiler.load(document, has_stylesheets=True)
        return self.compiler.attempt(document, status)

    def visit(self, html, status=200):
        """Why the page was rendered, or None if a plan answered. An answer must be the render's."""
        attempt = self.attempt(html, status)
        layer = self.lay_out(html, status)
        self.reading = reading = read(self.wrapper, layer)
        ok = reading.verdict.status == "ok"
        if attempt.reason:
            assert not self.compiler.check(attempt, Render(layer, reading.records, ok, reading.table, reading.is_flat))
        else:
            assert (attempt.records, ok) == (reading.records, True)
        return attempt.reason

    def compile(self, page):
        """Visit `page(0)`, `page(1)` and so on, until a plan has answered two in a row."""
        reasons = []
        while reasons[-2:] != [None, None]:
            assert len(reasons) < 14, reasons
            reasons.append(self.visit(page(len(reasons))))
        return reasons


@pytest.fixture
def source(site, background, renderer, tmp_path):
    url = site.url("/list/page")

    def lay_out(html, status=200):
        return background.run(renderer.lay_out(Download(url, html, status)))

    return lambda html, example: Source(lay_out, renderer.stylesheet, url, html, example, tmp_path)
