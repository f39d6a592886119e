"""What the ranking of cuts learns from: texts of labelled pages, and labelled values joined as a site may join them."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks.accuracy_pages import layer_of, mode_of, pages_of, read_json, taught
from vexspider.extract.cut.spans import LINE, RANGED, Span, Text, text_of
from vexspider.extract.cut.taught import are_codes
from vexspider.extract.engine import best_reading
from vexspider.page.model import Page
from vexspider.page.values import AMOUNT, kind_of

RECORDS, FEWEST, LONGEST = 60, 5, 160  # of a column; the last is in characters of a value
SIGNS = [", ", ", ", ", ", " - ", " - ", " – ", " | ", " · ", ": ", "; ", " / ", ". ", " "]
OPENINGS = ["No. ", "# ", "* ", "by ", "in ", "on ", "from ", "By ", "From ", "Only ", "Posted on ", "Sold by "]
OPENINGS += ["Published ", "Our Price ", "About "]
CLOSINGS = [" Reviews", " Overview", " in stock", " each", " at Kettle Lane", " | Kettle Lane", " - Details", " online"]
NOTES = [" (PDF)", " (revised)", " - Corrected", " [PDF 120 KB]", " *", " NEW", " Read more", "."]
IN_WORDS = ["On request", "S / M", "Various", "To be announced", "2 or more", "See below"]
UNITS = ["review", "comment", "bed", "page", "vote", "answer"]

Row = dict[str, str]
Line = tuple[Text, dict[str, Span]]
Entry = tuple[Text, Span | None]
"""A text, and where its value lies."""


class Column(NamedTuple):
    source: str
    entries: list[Entry]
    """The first is the example."""
    is_joined: bool


class Setting(NamedTuple):
    """How one field stands in a line."""

    sign: str = ""
    """What parts it from the field before."""
    opening: str = ""
    closing: str = ""
    step: str = ""
    """That of the element that it fills."""
    label: str = ""
    """That of the element that its opening fills."""


def columns_of(folder: Path, source: Path, joined: int) -> list[Column]:
    chance = random.Random(source.name)
    found = [(entries, False) for entries in _on_pages(folder, source) for _ in range(joined // 2)]
    found += [(own, True) for table in _tables(source) for _ in range(joined) for own in _joined(chance, table)]
    columns = []
    for entries, is_joined in found:
        shuffled = chance.sample(entries, len(entries))
        if examples := [(text, span) for text, span in shuffled if span and span != (0, len(text.string))]:
            # A person picks a record that has all the fields, and so a longer one than the shortest.
            example = max(examples[:2], key=lambda entry: len(entry[0].string)) if not is_joined else entries[0]
            columns.append(Column(source.name, [example, *(e for e in shuffled if e is not example)], is_joined))
    return [column for column in columns if len(column.entries) > 1]


def _on_pages(folder: Path, source: Path) -> Iterator[list[Entry]]:
    """The texts that the source's wrapper cuts a field out of, each with the labelled value that it holds."""
    same = [page["name"] for page in pages_of(source) if page["role"] in ("train", "same")][: RECORDS // 4]
    columns: dict[str, list[Entry]] = {}
    for name in same if (wrapper := taught(folder, source)) and wrapper.layouts else ():
        page, records = Page(layer_of(folder, source, name, mode_of(wrapper))), read_json(source / f"{name}.json")
        reading = best_reading(page, wrapper)
        for field, cut in reading.table.cuts.items() if reading else ():
            labelled = {record[field] for record in records if isinstance(record.get(field), str)}
            for _, piece in reading.table.column(field) if not (cut.attribute or wrapper.fields[field].is_url) else ():
                text = text_of(page, piece)
                if value := max((own for own in labelled if text.string.count(own) == 1), key=len, default=""):
                    start = text.string.index(value)
                    columns.setdefault(field, []).append((text, (start, start + len(value))))
    return (entries[:: len(entries) // RECORDS + 1] for entries in columns.values())


def _tables(source: Path) -> Iterator[list[Row]]:
    """The short texts of its first two lists, or of all its single records."""
    fields = read_json(source / "source.json")["fields"]
    lists = [read_json(source / f"{page['name']}.json") for page in pages_of(source) if page["records"]]
    for records in lists[:2] if len(lists[0]) > 1 else [[record for own in lists for record in own]]:
        texts = [
            {n: " ".join(v.split()) for n, v in record.items() if isinstance(v, str) and 0 < len(v) < LONGEST}
            for record in records[:RECORDS]
        ]
        names = [n for n in fields if fields[n]["kind"] == "text" and 2 * sum(n in own for own in texts) >= len(texts)]
        if len(texts) >= FEWEST and names:
            yield [{name: own.get(name, "") for name in names} for own in texts]


def _joined(chance: random.Random, table: Sequence[Row]) -> Iterator[list[Entry]]:
    """A few of its fields on one line, and the column of each that has no element to itself."""
    names = chance.sample(list(table[0]), min(len(table[0]), chance.choice([1, 2, 2, 2, 3, 3])))
    units = chance.sample(UNITS, chance.choice([0, 0, 0, 0, 0, 1, 2]))
    for unit in units:
        names.insert(chance.randint(0, len(names)), unit)
    rows = [{n: f"{int(chance.paretovariate(0.5)):,}" if n in units else row[n] for n in names} for row in table]
    if not (full := [row for row in rows if all(row.values())]):
        return
    settings, example = _settings(chance, rows), chance.choice(full)
    lines = _lines(chance, settings, example, _varied(chance, settings, example, rows))
    if len(names) > 1 and chance.random() < 0.1:  # some records have their last field twice, with its sign
        last = settings[names.pop()]
        more = last.sign + last.opening + example[list(settings)[-1]] + last.closing
        lines[1:] = [
            (text._replace(string=text.string + more * (chance.random() < 0.2)), own) for text, own in lines[1:]
        ]
    if chance.random() < 0.15:  # other lines of the records are built alike
        lines += [(Text(value), {}) for row in table[::2] for name, value in row.items() if name not in settings]
    if (labelled := [name for name in names if ":" in settings[name].opening]) and chance.random() < 0.4:
        lines += [(Text(chance.choice(["", "Other: "]) + row[labelled[0]]), {}) for row in full[::3]]  # another field's
    for name in (name for name in names if settings[name].step in ("", LINE)):
        entries = [(text, spans.get(name)) for text, spans in lines if text.string.strip()]
        if kind_of(example[name]) == "price" and chance.random() < 0.3:
            entries = list(map(_amount, entries))
        if entries[0][1] != (0, len(entries[0][0].string)):
            yield entries


def _settings(chance: random.Random, rows: Sequence[Row]) -> dict[str, Setting]:
    usual, names = chance.choice(SIGNS), list(rows[0])
    settings = {name: _setting(chance, name, usual) for name in names}
    for first, second in pairwise(names):
        if settings[second][:2] == (" ", "") and not _show_their_edge(rows, settings, first, second):
            settings[second] = settings[second]._replace(sign=", ")
    return settings


def _varied(chance: random.Random, settings: dict[str, Setting], example: Row, rows: Sequence[Row]) -> list[Row]:
    """The other rows. Some lack a field, mostly a later one, or have words in its place, or two values."""
    names, others = list(settings), [row for row in rows if row is not example]
    if len(names) > 1 and chance.random() < 0.35:
        lacking = chance.choice(names + names[1:] * 3)
        others = [row | {lacking: ""} if chance.random() < 0.25 else row for row in others]
    if (labelled := [name for name in names if ":" in settings[name].opening]) and chance.random() < 0.3:
        others = [row | {labelled[0]: chance.choice(IN_WORDS)} if chance.random() < 0.2 else row for row in others]
    if chance.random() < 0.6:
        others = [_with_two_values(chance, row, example) if chance.random() < 0.25 else row for row in others]
    return others


def _lines(chance: random.Random, settings: dict[str, Setting], example: Row, others: Sequence[Row]) -> list[Line]:
    """The example's first. Some have a badge before them, a note after them, or a slip."""
    note, share = chance.choice(NOTES) if chance.random() < 0.25 else "", chance.choice([0.2, 0.5, 1.0])
    badge = chance.choice(["New", "Sponsored", "Sale"]) if chance.random() < 0.08 else ""
    slips = chance.choice([0.0, 0.0, 0.0, 0.1])
    # What the example does not show can be left out only beside a value that shows its own end.
    is_noted = kind_of(example[list(settings)[-1]]) == "text" or chance.random() < 0.5
    lines = [_line(example, _typed(chance, settings, 2 * slips), badge, note * is_noted)]
    for row in others:
        own = _typed(chance, settings, slips)
        lines.append(_line(row, own, badge * (chance.random() < 0.3), note * (chance.random() < share)))
    return lines


def _setting(chance: random.Random, name: str, usual: str) -> Setting:
    sign, way = usual if chance.random() < 0.6 else chance.choice(SIGNS), chance.random()
    if name in UNITS:
        return Setting(sign, closing=f" {name}s")
    if way < 0.2:
        step = chance.choice(["", "", "b", "span.label"])
        ending = chance.choice([": ", " "]) if step else ": "
        return Setting(chance.choice([sign, " "]), name.replace("_", " ").capitalize() + ending, label=step)
    if way < 0.3:
        return Setting(" ", *chance.choice(["()", "()", "[]"]))
    if way < 0.42:
        return Setting(chance.choice([sign, " "]), chance.choice(OPENINGS))
    if way < 0.48:
        return Setting(sign, closing=chance.choice(CLOSINGS))
    if way < 0.6:
        return Setting(chance.choice([sign, " "]), step=chance.choice([f"span.{name}", f"span.{name}", "b", "a", "i"]))
    return Setting(" ", step=LINE) if way < 0.64 else Setting(sign)


def _with_two_values(chance: random.Random, row: Row, other: Row) -> Row:
    """A range of prices or of dates, or several numbers."""
    name = chance.choice(list(row))
    if kind_of(row[name]) in RANGED:
        return row | {name: chance.choice([" - ", "–", " to "]).join([row[name], other[name]])}
    is_a_code = are_codes(row[name]) and name not in UNITS
    return row | {name: chance.choice([", ", ", ", "; ", " & "]).join([row[name], other[name]])} if is_a_code else row


def _typed(chance: random.Random, settings: dict[str, Setting], slips: float) -> dict[str, Setting]:
    """Who types a list by hand now and then takes another sign, or leaves a space out."""
    name = chance.choice(list(settings))
    if chance.random() >= slips or not (sign := settings[name].sign).strip():
        return settings
    return settings | {
        name: settings[name]._replace(sign=chance.choice([sign.strip(), sign.lstrip(), " ", ", ", " - "]))
    }


def _show_their_edge(rows: Sequence[Row], settings: dict[str, Setting], first: str, second: str) -> bool:
    """True if a person could part two fields that only a space stands between."""
    is_set = settings[first].closing or settings[first].step or settings[second].step
    return bool(is_set) or any(all(kind_of(r[name]) != "text" for r in rows if r[name]) for name in (first, second))


def _line(row: Row, settings: dict[str, Setting], badge: str, note: str) -> Line:
    string, spans, breaks = f"{badge} " if badge else "", {}, [0]
    elements = [("span.badge", 0, len(badge))] if badge else []
    for name, (sign, opening, closing, step, label) in settings.items():
        if value := row[name]:
            breaks += [len(string) + len(sign)] if spans and step == LINE else []
            string += sign * bool(spans) + opening
            elements += [(label, len(string) - len(opening), len(string) - 1)] if label else []
            spans[name] = (len(string), len(string) + len(value))
            elements += [(step, *spans[name])] if step not in ("", LINE) else []
            string += value + (closing.removesuffix("s") if value == "1" else closing)
    string += note
    ends = [*(start - 1 for start in breaks[1:]), len(string)]
    return Text(
        string, elements + [(LINE, *span) for span in zip(breaks, ends, strict=True)] * (len(breaks) > 1)
    ), spans


def _amount(entry: Entry) -> Entry:
    text, span = entry
    match = span and re.compile(AMOUNT).search(text.string, *span)
    return text, match.span() if match else None
