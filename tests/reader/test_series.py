from tests.plan import pages
from vexspider.browser import Download
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.reader.series import Series
from vexspider.wrapper.model import Wrapper

MENU = f"<nav>{'<a href=/c>Kitchen</a> ' * 20}</nav>"
HIDING = "<style>body:has(.closed) li:first-child .price { visibility: hidden }</style>"


def test_a_value_is_never_taken_from_the_measures_of_another_page(site, background, renderer, workers):
    def page(number, notice=""):
        html = pages.cards(number).replace("<main>", f"{HIDING}{MENU}<main>") + notice
        return Download(site.url(f"/list/{number}"), html)

    example = examples_from(pages.example("name", "maker", "price"), {})
    series = Series(renderer, learn(Wrapper(), background.run(renderer.lay_out(page(0))), example))
    _, (layer, reading) = (background.run(series.render(page(number))) for number in (1, 2))
    assert [layer.tags[element] for element in layer.carried_over] == ["nav"]
    assert [record["price"] for record in reading.records] == [good["price"] for good in pages.goods(2)]

    layer, reading = background.run(series.render(page(2, "<p class=closed>Closed")))
    assert (layer.carried_over, reading.records[0]["price"]) == ([], None)
    assert not background.run(series.render(page(3)))[0].carried_over
