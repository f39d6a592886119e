"""Which repeated regions of a page are most likely its records."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from vexspider.discover.model import odds
from vexspider.extract.judge.model import Features
from vexspider.extract.judge.profile import spread
from vexspider.extract.propose.mine import SAMPLE, repeats
from vexspider.extract.propose.regions import outermost
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.page.values import KINDS, shape_of

LOOKED_AT = 200  # tokens from the start of a record


class Records(NamedTuple):
    """Regions that may each be a record."""

    regions: list[Region]
    features: Features

    @property
    def odds(self) -> float:
        return odds("regions", self.features)

    def overlap(self, other: "Records") -> float:
        """The share of its tokens that the other's regions have too."""
        theirs = {token for region in other.regions for token in range(region.start, region.end)}
        own = [token for region in self.regions for token in range(region.start, region.end)]
        return fmean(token in theirs for token in own)


def likely_records(page: Page) -> list[Records]:
    """The likeliest first."""
    sets = ([region for region in own.regions if not _is_heading_row(page, region)] for own in repeats(page, 1))
    found = [Records(regions, _features(page, regions)) for regions in sets if len(regions) > 1]
    return sorted(found, key=lambda records: -records.odds)


def _is_heading_row(page: Page, region: Region) -> bool:
    return page.layer.is_heading_row(region.first) and page.layer.token_end[region.first] >= region.end


def _left_out(page: Page, regions: Sequence[Region]) -> float:
    """The share of their like that they leave: siblings of the same tag and about their size."""
    layer = page.layer
    if regions[0].is_run:
        return 0.0
    outer = set(outermost(page, [region.root for region in regions]))
    usual = median(layer.token_end[element] - layer.token_start[element] for element in outer)
    tags = {layer.tags[element] for element in outer}
    siblings = (each for parent in {layer.parents[element] for element in outer} for each in layer.children[parent])
    sizes = (layer.token_end[e] - layer.token_start[e] for e in siblings if e not in outer and layer.tags[e] in tags)
    left = sum(abs(size - usual) <= 0.4 * usual for size in sizes)
    return left / (left + len(regions))


def _features(page: Page, regions: Sequence[Region]) -> Features:
    layer = page.layer
    sample = [regions[index] for index in spread(regions, SAMPLE)]
    lengths = [len(layer.text_of(region.start, region.end)) for region in regions]
    sizes = [math.log(region.end - region.start) for region in regions]
    usual = median(sizes)
    share = min(sum(lengths) / max(len(layer.text), 1), 1.0)
    boxes = np.array([layer.box_of(region.start, region.end) for region in sample], dtype=float)
    width = max(float(layer.element_boxes[0, 2]), 1.0)
    between = regions[-1].end - regions[0].start
    return _part_features(page, sample) | {
        "text": share,
        "log_text": math.log(share + 0.01),
        "count": math.log(min(len(regions), 30)),
        "pair": len(regions) == 2,
        "length": math.log(median(lengths) + 1) / 5,
        "long": max(math.log(median(lengths) + 1) - 6, 0.0),
        "uneven": min(fmean(abs(size - usual) for size in sizes), 1.5),
        "scattered": 1 - min(sum(region.end - region.start for region in regions) / between, 1.0),
        "left_out": math.sqrt(_left_out(page, regions)),
        "runs": regions[0].is_run,
        "aside": fmean(page.is_aside(region.root, 0) for region in sample),
        "off_centre": min(abs(float(np.mean(boxes[:, 0] + boxes[:, 2] / 2)) / width - 0.5), 0.5),
        "narrow": 1 - min(float((boxes[:, 0] + boxes[:, 2]).max() - boxes[:, 0].min()) / width, 1.0),
        "late": regions[0].start / len(layer.texts),
        "cells": fmean(layer.tags[region.root] in ("td", "th") and not region.is_run for region in sample),
        "rows": fmean(layer.tags[region.root] in ("tr", "li", "article") and not region.is_run for region in sample),
    }


def _part_features(page: Page, sample: Sequence[Region]) -> Features:
    """Records have the same parts, each once, with values of their own."""
    layer = page.layer
    counts: list[Counter[object]] = []
    firsts: dict[object, list[str]] = {}
    for region in sample:
        own: Counter[object] = Counter()
        counts.append(own)
        for token in range(region.start, min(region.end, region.start + LOOKED_AT)):
            if layer.is_image(token) or any(map(str.isalnum, text := layer.texts[token])):
                text, owner = layer.texts[token], layer.owners[token]
                cell = page.cell_around(owner)
                column = cell.column if cell and layer.contains(region.root, owner) else 0
                own[part := (page.tag_paths[owner], page.steps[owner].partition(".")[2][:6], column)] += 1
                firsts.setdefault(part, []).extend([text] * (own[part] == 1))
    common = {part: texts for part, texts in firsts.items() if len(texts) > 0.7 * len(sample)}
    varied = [texts for texts in common.values() if len(set(texts)) > 1]
    total = max(sum(own.total() for own in counts), 1)
    shown = [token for region in sample for token in layer.shown_in(region.start, region.end)[:LOOKED_AT]]
    tokens = [token for region in sample for token in range(region.start, min(region.end, region.start + LOOKED_AT))]
    return {
        "columns": math.log1p(min(len(varied), 8)),
        "one_column": len(varied) < 2,
        "regular": sum(own[part] for own in counts for part in common) / total,
        "repeats_within": sum(count - 1 for own in counts for count in own.values()) / total,
        "like_shapes": fmean([max(Counter(map(shape_of, texts)).values()) / len(texts) for texts in varied] or [0]),
        "typed": any(all(KINDS[kind].search(t[:60]) for t in own) for own in varied for kind in ("price", "date")),
        "all_links": fmean([layer.links[token] >= 0 for token in shown] or [1]),
        "links": any(layer.links[token] >= 0 for token in tokens),
        "images": any(map(layer.is_image, tokens)),
        "looks": math.log(min(len({layer.look(token) for token in shown}), 5) or 1),
    }
