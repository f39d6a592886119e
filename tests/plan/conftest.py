import pytest

from vexspider.browser import Download
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.plan.compiler import Compiler
from vexspider.plan.document import HtmlDocument
from vexspider.reader.reading import read
from vexspider.wrapper.model import Wrapper


class Source:
    """Pages of one site, each both rendered and offered to the plans, as a crawl would."""

    def __init__(self, lay_out, sheets, url, html, example):
        self._lay_out, self.url = lay_out, url
        self.wrapper = learn(Wrapper(), lay_out(html), examples_from(example, {}))
        self.compiler = Compiler(self.wrapper, sheets)

    def visit(self, html, status=200):
        """Why the page was rendered, or None if a plan answered. An answer must be the render's."""
        attempt = self.compiler.attempt(HtmlDocument(self.url, html), status)
        layer = self._lay_out(html, status)
        self.reading = reading = read(self.wrapper, layer)
        ok = reading.verdict.status == "ok"
        if attempt.reason:
            assert not self.compiler.check(attempt, layer, reading.records, reading.table if ok else None)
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
def source(site, background, renderer):
    url = site.url("/list/page")

    def lay_out(html, status=200):
        return background.run(renderer.lay_out(Download(url, html, status)))

    return lambda html, example: Source(lay_out, renderer.stylesheet, url, html, example)
