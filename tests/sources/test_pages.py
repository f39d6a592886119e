"""Folded, nested and embedded values through the commands and the crawl."""

import csv
import io
import json
from xml.etree import ElementTree

from tests.engine.pages import each, page, teas
from tests.engine.test_nested import as_sections, dockets
from tests.sources.test_feeds import own
from vexspider.crawl.exporters.formats import XmlExporter
from vexspider.wrapper.store import Store


def reviews(number):
    return [
        {
            "name": f"{tea['name']} {number}",
            "review": f"Grown by {tea['grower']} on a hill" + ", and picked at dawn." * (n % 2),
        }
        for n, tea in enumerate(teas(6))
    ]


def folded(records):
    rest = '<span>…</span><span hidden>, and picked at dawn.</span> <a href="#">Read more</a>'
    return page(each("<div><h3>{name}</h3><p>{review}</p></div>", records).replace(", and picked at dawn.", rest))


async def test_folded_text_is_read_whole_in_every_mode_and_only_if_the_wrapper_says_so(
    vexspider, crawl, site, tmp_path
):
    urls = [site.put(f"/{number}", folded(reviews(number))) for number in range(8)]
    (tmp_path / "urls.txt").write_text("\n".join(urls))
    fields = [word for pair in reviews(0)[0].items() for word in ("--field", "=".join(pair))]
    vexspider("learn", "whole", urls[0], *fields)
    outcome = await crawl(wrapper="whole", urls="urls.txt", settings={"CONCURRENT_REQUESTS": 1})
    assert sorted(own(outcome.items), key=str) == sorted((r for n in range(8) for r in reviews(n)), key=str)
    assert outcome.stats["vexspider/compiled"] > 0

    vexspider("learn", "live", urls[0], *fields, "--render", "live")
    assert own((await crawl(wrapper="live", url=urls[1])).items) == reviews(1)
    vexspider("learn", "closed", urls[0], *fields, "--keep-folded")
    assert "dawn" not in vexspider("extract", "closed", urls[1]).stdout


def test_folds_stay_closed_until_a_field_needs_them(vexspider, site, tmp_path):
    card = "<div><h3>{name}</h3><b>Guest</b><details><summary>Review</summary><p>{review}</p></details></div>"
    url, first = site.put("/closed", page(each(card, reviews(0)))), reviews(0)[0]
    vexspider("learn", "names", url, "--field", f"name={first['name']}")
    assert not Store(tmp_path / "wrappers").load("names").unfold
    done = vexspider("learn", "names", url, "--correct", *(f"--field={name}={value}" for name, value in first.items()))
    assert done.returncode == 0, done.stderr
    assert own(vexspider("extract", "names", url).rows) == reviews(0)


def test_hidden_text_that_no_control_seems_to_open_is_read_once_it_is_taught(vexspider, site):
    def hidden(number):
        card = '<div><h3>{name}</h3><div class="note" hidden><p>{review}</p></div><i hidden>Sold out</i></div>'
        return site.put(f"/{number}", page(each(card, reviews(number))))

    fields = [word for pair in reviews(0)[1].items() for word in ("--field", "=".join(pair))]
    assert vexspider("learn", "notes", hidden(0), *fields).returncode == 0
    assert own(vexspider("extract", "notes", hidden(1)).rows) == reviews(1)
    assert "is not on the page" in vexspider("learn", "closed", hidden(0), *fields, "--keep-folded").stderr


async def test_nested_records_in_each_output(vexspider, crawl, site, tmp_path):
    cases = dockets([2, 0, 3, 1, 2])
    url = site.put("/", as_sections(cases))
    paper = {"title": cases[0]["papers"][0]["title"], "filed": cases[0]["papers"][0]["filed"]}
    (tmp_path / "example.json").write_text(json.dumps({"number": cases[0]["number"], "papers": [paper]}))
    done = vexspider("learn", "court", url, "--example", "example.json", "--parse", "papers.filed=date")
    assert "papers: the example gives 1 of a run of 2" in done.stderr
    wanted = [
        {"number": c["number"], "papers": c["papers"] and [{key: p[key] for key in paper} for p in c["papers"]]}
        for c in cases
    ]

    outcome = await crawl(wrapper="court", settings={"FEEDS": {"out.csv": {"format": "csv"}}})
    assert (own(outcome.items), outcome.alerts) == (wanted, [])
    with (tmp_path / "out.csv").open() as file:
        assert [json.loads(row["papers"] or "null") for row in csv.DictReader(file)] == [c["papers"] for c in wanted]

    rows = own(vexspider("extract", "court", url, "--rows", "papers").rows)
    assert rows[1:3] == [
        {"number": "24-cv-100", "papers.title": "Order on costs", "papers.filed": "2024-02-10"},
        {"number": "24-cv-101", "papers.title": None, "papers.filed": None},
    ]
    assert own((await crawl(wrapper="court", rows="papers")).items) == rows
    assert "'number' is none; there are: papers" in vexspider("extract", "court", url, "--rows", "number").stderr

    explained = vexspider("explain", "court", url)
    assert "papers.filed" in explained.stdout and "Layout 1 of papers" in explained.stdout
    assert (tmp_path / "court.png").read_bytes().startswith(b"\x89PNG")


async def test_a_plan_never_answers_for_a_value_of_the_data(vexspider, crawl, site, tmp_path):
    def shop(number):
        records = [{"name": f"{tea['name']} {number}", "sku": f"K-{number}{n}00"} for n, tea in enumerate(teas(5))]
        return (
            page(each("<div><h3>{name}</h3><p>In stock</p></div>", records))
            + f"<script>x = {json.dumps(records)}</script>"
        )

    urls = [site.put(f"/{number}", shop(number)) for number in range(6)]
    (tmp_path / "urls.txt").write_text("\n".join(urls))
    done = vexspider("learn", "shop", urls[0], "--field", "name=Assam Morning Blend 0", "--field", "sku=K-0000")
    assert "Read from the page's data: sku." in done.stderr
    outcome = await crawl(wrapper="shop", urls="urls.txt", settings={"CONCURRENT_REQUESTS": 1})
    assert sorted(item["sku"] for item in outcome.items) == [f"K-{page}{n}00" for page in range(6) for n in range(5)]


def test_any_label_of_a_page_gives_well_formed_xml():
    file = io.BytesIO()
    exporter = XmlExporter(file)
    exporter.start_exporting()
    exporter.export_item({"facts": {"Area (m²)": "4", "Ratio 1:2": "<yes>", "½ cup": "5"}})
    exporter.finish_exporting()
    assert [own.text for own in ElementTree.fromstring(file.getvalue()).find("item/facts")] == ["4", "<yes>", "5"]
