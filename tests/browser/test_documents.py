"""What is made of a page before it is laid out: where it forwards to, and the HTML of XHTML."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from vexspider.browser import Download
from vexspider.browser.refresh import forwarded_to
from vexspider.browser.xhtml import as_html
from vexspider.plan.document import HtmlDocument

URL = "http://a.example/list"


def refresh(content):
    return f'<meta http-equiv=Refresh content="{content}">'


@pytest.mark.parametrize(
    ("html", "header", "target"),
    [
        (refresh("0; url=/new"), "", "http://a.example/new"),
        (f"<style>{' ' * 9000}</style>{refresh('5;URL=new')}", "", "http://a.example/new"),
        ("", "0; url=/new", "http://a.example/new"),
        (f"<noscript>{refresh('0; url=/plain')}</noscript>", "", None),
        (f"<!-- {refresh('0; url=/new')} -->", "", None),
        (refresh("1"), "", None),
        (refresh("0; url=/list#top"), "", None),
        (refresh("60; url=/expired"), "", None),
        (refresh("0; url=javascript:go()"), "", None),
        (refresh("0; url=file:///list.html"), "", None),
    ],
)
def test_only_a_prompt_refresh_to_another_page_forwards(html, header, target):
    assert forwarded_to(URL, html, "utf-8", header) == target


def test_xhtml_keeps_its_empty_elements_and_its_characters():
    xhtml = (
        '<?xml version="1.0" encoding="latin1"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/>'
        '<script src="a.js"/></head><body><b/><p title="&eacute;">caf&eacute; &lt;<![CDATA[<i>]]></p></body></html>'
    )
    for url, content_type in ((URL, "application/xhtml+xml; charset=latin1"), ("file:///list.xhtml", "")):
        paragraph = LexborHTMLParser(as_html(url, xhtml, content_type)).css_first("body > p")
        assert (paragraph.text(), paragraph.attributes) == ("café <<i>", {"title": "é"})
    assert as_html(URL, xhtml, "text/html") == xhtml
    assert as_html(URL, "<p>not closed", "application/xhtml+xml") == "<p>not closed"


@pytest.mark.parametrize(
    ("encoding", "query"),
    [("cp1251", "%F7%26%2334920%3B"), ("cp932", "%84%89%95\\"), ("utf-16-le", "%D1%87%E8%A1%A8")],
)
def test_a_query_is_in_its_page_s_encoding_in_a_render_and_in_a_plan(site, background, renderer, encoding, query):
    link = "/ч?a=%41&b=ч表#ч"
    page = Download(site.url(), f"<a href='{link}'><img src='{link}' width=9 height=9></a>", encoding=encoding)
    layer = background.run(renderer.lay_out(page))
    planned = HtmlDocument(page.url, page.html, encoding).absolute(link)
    assert {*layer.hrefs.values(), *layer.texts, planned} == {site.url(f"/%D1%87?a=%41&b={query}#%D1%87")}
