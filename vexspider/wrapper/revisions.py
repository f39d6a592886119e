"""The versions that a wrapper has had: `revisions/NAME/N.yaml` in its folder, each with `N.diff` for people."""

import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from email.parser import HeaderParser
from itertools import count
from pathlib import Path

from vexspider.errors import WrapperError
from vexspider.wrapper.changes import changes
from vexspider.wrapper.file import dump, parse
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import SUFFIX, Store

_NUMBER = re.compile(r"[1-9][0-9]{0,8}")


@dataclass(frozen=True)
class Revision:
    number: int
    date: str
    note: str
    follows: int | None
    """The revision that was in force before it."""


class Revisions:
    """The wrapper's own file is always the one in force. Whatever it holds is kept before it is overwritten."""

    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._name = name
        self.folder = store.path(name).parent / "revisions" / name

    def all(self) -> list[Revision]:
        with self._on_disk():
            stems = [file.stem for file in self.folder.glob(f"*{SUFFIX}")]
            return [self._describe(number) for number in sorted(map(int, filter(_NUMBER.fullmatch, stems)))]

    def in_force(self) -> int | None:
        """None if the wrapper's file is like no revision, as after an edit by hand."""
        with self._on_disk():
            content = self._current()
            return next((r.number for r in self.all()[::-1] if self._holds(r.number, content)), None)

    def add(self, wrapper: Wrapper, note: str, *, keep_comments: bool = False) -> int | None:
        """Put a wrapper in force, and give its number. The first version gets one only when a second comes."""
        content = dump(wrapper).encode()
        parse(content, f"cannot write {self._store.path(self._name)}")
        with self._on_disk():
            if keep_comments and (current := self._current()):
                from vexspider.wrapper.comments import dump_over  # a second YAML library, which few commands need

                content = dump_over(wrapper, current).encode()
            follows = self._keep_current()
            if follows is None or content == self._current():
                self._store.write(self._name, content)
                return follows
            number = self._keep(content, note, follows)
            try:
                self._store.write(self._name, content)
            except WrapperError:
                self._file(number).unlink()
                self.diff_file(number).unlink()
                raise
            return number

    def restore(self, number: int | None = None) -> int:
        """Put a revision back in force: by default, the one that the present one replaced."""
        revisions = {revision.number: revision for revision in self.all()}
        if not revisions:
            raise WrapperError(f"wrapper {self._name} has no earlier revision in {self.folder}")
        if number is None:
            present = self.in_force()
            number = revisions[present].follows if present else max(revisions)
            if number is None:
                raise WrapperError(f"revision {present} of {self._name} is in force, and none came before it")
        if number not in revisions:
            raise WrapperError(f"{self._name} has no revision {number}; it has {', '.join(map(str, revisions))}")
        with self._on_disk():
            content = self._store.read(self._file(number))
            parse(content, str(self._file(number)))
            self._keep_current()
            self._store.write(self._name, content)
        return number

    def changes(self, revision: Revision) -> list[str]:
        """In words, how it differs from the one that it follows. Nothing if either file is malformed."""
        with self._on_disk():
            return _words(self._file(revision.follows), self._file(revision.number)) if revision.follows else []

    def diff_file(self, number: int) -> Path:
        return self.folder / f"{number}.diff"

    def _file(self, number: int) -> Path:
        return self.folder / f"{number}{SUFFIX}"

    def _current(self) -> bytes | None:
        file = self._store.find(self._name)
        return self._store.read(file) if file else None

    def _holds(self, number: int, content: bytes | None) -> bool:
        file = self._file(number)
        return content is not None and file.stat().st_size == len(content) and file.read_bytes() == content

    def _keep_current(self) -> int | None:
        if (content := self._current()) is None:
            return None
        latest = max((revision.number for revision in self.all()), default=None)
        return self.in_force() or self._keep(content, "edited" if latest else "the first version", latest)

    def _keep(self, content: bytes, note: str, follows: int | None) -> int:
        self.folder.mkdir(parents=True, exist_ok=True)
        for number in count(max((revision.number for revision in self.all()), default=0) + 1):
            try:
                with self._file(number).open("xb") as file:
                    file.write(content)
                break
            except FileExistsError:  # another process took the number
                continue
        lines = [f"Date: {datetime.now(UTC):%Y-%m-%d %H:%M} UTC", f"Note: {' '.join(note.split())}"]
        if follows:
            lines += [f"Follows: {follows}", "", *_diff(self._file(follows), self._file(number))]
        self.diff_file(number).write_text("\n".join([*lines, ""]), encoding="utf-8", errors="replace")
        return number

    def _describe(self, number: int) -> Revision:
        file = self.diff_file(number)
        head = HeaderParser().parsestr(file.read_text("utf-8", "replace") if file.is_file() else "")
        follows = head.get("Follows", "").strip()
        return Revision(
            number, head.get("Date", ""), head.get("Note", ""), int(follows) if _NUMBER.fullmatch(follows) else None
        )

    @contextmanager
    def _on_disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise WrapperError(f"cannot keep revisions in {self.folder}: {error.strerror}") from error


def _words(old: Path, new: Path) -> list[str]:
    try:
        return changes(parse(old.read_bytes(), old.name), parse(new.read_bytes(), new.name))
    except WrapperError:
        return []


def _diff(old: Path, new: Path) -> list[str]:
    """In words if both files are sound, and then line by line."""
    words = [*lines, ""] if (lines := _words(old, new)) else []
    before, after = (file.read_text("utf-8", "replace").splitlines() for file in (old, new))
    return [*words, *difflib.unified_diff(before, after, old.name, new.name, lineterm="")]
