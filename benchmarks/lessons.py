"""Other ways to teach a labelled source than by its own example: another page, another record, fewer fields."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.accuracy_pages import pages_of, read_json
from vexspider.learn.example import Example, examples_from

Records = list[dict[str, Any]]
VARIED = 0.7  # the share of different values from which a field tells records apart


class Lesson(NamedTuple):
    page: dict[str, Any]
    records: Records
    example: dict[str, Any]
    fields: dict[str, Any]
    """Those of the example, as the scorer takes them."""

    @property
    def examples(self) -> list[Example]:
        return examples_from({name: {field["kind"]: self.example[name]} for name, field in self.fields.items()}, {})


def lessons_of(source: Path, count: int) -> Iterator[tuple[Lesson, Lesson | None]]:
    """Seeded draws of a page and one of its fullest records: with all its fields, and with one to three of them."""
    chance, fields = random.Random(source.name), read_json(source / "source.json")["fields"]
    first, *rest = pages_of(source)
    rest = [page for page in rest if page["records"] and (page["records"] == 1) == (first["records"] == 1)]
    pages = [*chance.sample(rest, min(len(rest), count - 1)), first]
    for page in pages * (count // len(pages) if first["records"] > 1 else 1):
        records = read_json(source / f"{page['name']}.json")
        most = max(sum(map(bool, record.values())) for record in records)
        example = chance.choice([record for record in records if sum(map(bool, record.values())) == most])
        names = [name for name in fields if example.get(name)]
        keys = [name for name in names if fields[name]["kind"] == "text" and _tells_apart(records, name)]
        few = {chance.choice(keys), *chance.sample(names, min(len(names), chance.choice([0, 1, 1, 2])))} if keys else {}
        whole, part = (
            Lesson(page, records, example, {n: fields[n] for n in names if n in own}) for own in (names, few)
        )
        yield whole, part if 0 < len(few) < len(names) else None


def _tells_apart(records: Records, name: str) -> bool:
    values = [record.get(name) for record in records]
    return all(values) and len(set(map(str, values))) > VARIED * len(values)
