"""Pages that are kept beside a wrapper with their records, and read again with no browser and no network.

Page N of a wrapper is three files in `tests/NAME/`: `N.json` has what it must give, `N.html` is the page, and `N.layer`
is how the browser laid it out. A feed is `N.txt`, and has no layer.
"""

import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ValidationError
from w3lib.encoding import html_to_unicode

from vexspider.errors import PageError, WrapperError
from vexspider.extract.records import Record
from vexspider.health.redaction import without_secrets
from vexspider.health.verdict.page import Status
from vexspider.layer import Layer
from vexspider.reader.reading import Reading
from vexspider.wrapper.file import first_fault
from vexspider.wrapper.limits import read_within
from vexspider.wrapper.store import Store

FORMAT = 1
FOLDER = "tests"
LARGEST = 200_000_000  # bytes of one file, unpacked; several times the layer of the largest page that is read
QUOTED = 100  # characters of a value in a difference


class Expected(BaseModel):
    format: Literal[1] = 1
    url: str
    feed: bool = False
    status: Status
    records: list[Record]


class KeptPage(NamedTuple):
    file: Path
    layer: Layer
    expected: Expected

    def differences(self, reading: Reading) -> list[str]:
        verdict, found = reading.verdict, list(_differences(self.expected.records, reading.records))
        if verdict.status == self.expected.status:
            return found
        why = f": {'; '.join(verdict.reasons)}" if verdict.reasons else ""
        change = f"the page was {self.expected.status}, and is {verdict.status}{why}"
        return [change, *found] if reading.records else [change]

    def accept(self, reading: Reading) -> None:
        _write_expected(self.file, self.layer, reading)


class KeptPages:
    def __init__(self, store: Store, name: str) -> None:
        self.folder = store.folder / FOLDER / store.path(name).stem

    def files(self) -> list[Path]:
        return sorted(self.folder.glob("*.json"), key=lambda file: (len(file.name), file.name))

    def add(self, layer: Layer, reading: Reading) -> Path:
        """It takes the place of the same page, if that is kept already."""
        markup, suffix = layer.markup.encode(errors="replace"), ".txt" if layer.is_feed else ".html"
        stems = {file.stem for file in self.files()}
        free = next(str(number) for number in range(1, len(stems) + 2) if str(number) not in stems)
        same = (page for file in self.files() if (page := file.with_suffix(suffix)).is_file())
        file = next((page for page in same if _read(page) == markup), self.folder / free).with_suffix(".json")
        _write(file.with_suffix(suffix), markup)
        if not layer.is_feed:
            raw = {key: value for key, value in json.loads(layer.to_json()).items() if key not in ("markup", "url")}
            _write(file.with_suffix(".layer"), gzip.compress(json.dumps(raw).encode(), mtime=0))
        _write_expected(file, layer, reading)
        return file


def load(file: Path) -> KeptPage:
    expected = _expected(file)
    if expected.feed:
        return KeptPage(file, Layer.of_feed(expected.url, _text(file.with_suffix(".txt"))), expected)
    packed = file.with_suffix(".layer")
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(_read(packed))) as stream:
            raw = stream.read(LARGEST)
        layer = Layer.from_json(raw, markup=_text(file.with_suffix(".html")), url=expected.url)
    except (OSError, EOFError, zlib.error, PageError) as error:
        raise WrapperError(f"cannot read {packed}: {error}; `learn --keep` writes it anew") from None
    return KeptPage(file, layer, expected)


def _expected(file: Path) -> Expected:
    try:
        data = json.loads(_text(file))
        if isinstance(data, dict) and isinstance(version := data.get("format"), int) and version > FORMAT:
            raise WrapperError(f"{file}: this release reads formats up to {FORMAT}, not {version}: upgrade vexspider")
        return Expected.model_validate(data)
    except ValidationError as error:
        place, cause = first_fault(error)
        raise WrapperError(": ".join(filter(None, [str(file), ".".join(map(str, place)), cause]))) from None
    except json.JSONDecodeError as error:
        hint = ": write straight quotes, not curly ones" if error.doc[error.pos : error.pos + 1] in ("“", "‘") else ""
        raise WrapperError(f"{file}, line {error.lineno}: not valid JSON: {error.msg}{hint}") from None
    except (RecursionError, ValueError):
        raise WrapperError(f"{file}: it is nested too deeply, or has too long a number") from None


def _write_expected(file: Path, layer: Layer, reading: Reading) -> None:
    own = {"format": FORMAT, "url": without_secrets(layer.url), "feed": layer.is_feed}
    text = json.dumps(
        own | {"status": reading.verdict.status, "records": reading.records}, ensure_ascii=False, indent=1
    )
    _write(file, f"{text}\n".encode(errors="backslashreplace"))


def _text(file: Path) -> str:
    return html_to_unicode("charset=utf-8", _read(file))[1]  # or what a byte order mark says


def _read(file: Path) -> bytes:
    if file.is_file() and file.stat().st_size > LARGEST:
        raise WrapperError(f"{file} is larger than {LARGEST:,} bytes")
    return read_within(file, LARGEST, WrapperError)


def _write(file: Path, content: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise WrapperError(f"cannot write {file}: {error.strerror}") from error


def _differences(kept: Sequence[Record], read: Sequence[Record]) -> Iterator[str]:
    """Records are numbered as they were kept, and a new one as it is read."""
    if list(kept) == list(read):
        return
    old, new = ([json.dumps(record, sort_keys=True) for record in side] for side in (kept, read))
    for action, start, end, other_start, other_end in SequenceMatcher(None, old, new).get_opcodes():
        paired = min(end - start, other_end - other_start)
        for step in range(paired) if action != "equal" else ():
            before, after = kept[start + step], read[other_start + step]
            for name in before | after:
                if (name in before, before.get(name)) != (name in after, after.get(name)):
                    change = " → ".join(
                        _shown(side[name]) if name in side else "no such field" for side in (before, after)
                    )
                    yield f"record {start + step + 1}, {name}: {change}"
        yield from (f"record {n + 1} is missing: {_shown(kept[n])}" for n in range(start + paired, end))
        yield from (f"record {n + 1} is new: {_shown(read[n])}" for n in range(other_start + paired, other_end))


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= QUOTED else f"{text[:QUOTED]}…"
