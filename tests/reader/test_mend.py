"""A repair is held against history before anyone may store it."""

from tests.crawl import shop
from tests.health.goods import figures
from vexspider.learn.example import Given
from vexspider.learn.induce import learn
from vexspider.reader.mend import propose
from vexspider.wrapper.model import Wrapper


def test_history_can_refuse_a_repair_or_name_what_it_loses(render):
    teas = learn(
        Wrapper(), render(shop.listing(shop.MENU)), [{name: Given((value,)) for name, value in shop.MENU[0].items()}]
    )
    layer = render(shop.redesigned())

    def after(past):
        return propose(teas, layer, [figures(past, wrapper=teas)], shop.MENU)

    agreeing = after(shop.MENU)
    assert (agreeing.reading.records, agreeing.losses) == (shop.MENU, ())
    assert after(shop.MENU * 5).losses == ("records: 6 a page, usually 30",)
    refused = after([{**tea, "price": f"$4{n}0.00"} for n, tea in enumerate(shop.MENU)])
    assert (refused.wrapper, refused.reasons) == (
        None,
        ("unlike its history, price: prices are around 14, usually 425",),
    )


def test_a_page_that_lacks_a_stylesheet_says_so_and_teaches_nothing(render):
    layer = render(shop.listing(shop.MENU))
    teas = learn(Wrapper(), layer, [{name: Given((value,)) for name, value in shop.MENU[0].items()}])
    unstyled = propose(teas, layer.lacking(["http://a.example/site.css"]))
    assert (unstyled.reading.records, unstyled.reading.verdict.status) == (shop.MENU, "degraded")
    assert "without its stylesheet http://a.example/site.css" in unstyled.reading.verdict.reasons[0]
    assert (
        propose(teas, render(shop.redesigned()).lacking(["http://a.example/site.css"]), known=shop.MENU).wrapper is None
    )
