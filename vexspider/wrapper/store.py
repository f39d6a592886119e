"""Where wrappers are kept: a folder with one file each, and behind it those that come with vexspider."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from vexspider.errors import WrapperError
from vexspider.files import write_whole
from vexspider.wrapper.checks import WRAPPER_NAME, check_wrapper_name
from vexspider.wrapper.file import dump, parse
from vexspider.wrapper.limits import byte_limit, read_within, too_large
from vexspider.wrapper.model import Wrapper

SUFFIX = ".yaml"


def bundled_folder() -> Traversable:
    """Inside the package once it is built, and at the top of the repository in a checkout."""
    checkout = Path(__file__).parents[2]
    packaged = files("vexspider.wrapper") / "bundled"
    return packaged if packaged.is_dir() or not (checkout / "pyproject.toml").is_file() else checkout / "wrappers"


class Store:
    """The wrappers in `folder`, which is ./wrappers by default. One there hides a bundled one of its name.

    No file of more than `most_bytes` is read or written. By default, that is VEXSPIDER_MAX_WRAPPER_BYTES.
    """

    def __init__(self, folder: Path | str | None = None, most_bytes: int | str | None = None) -> None:
        self.folder = Path("wrappers" if folder is None else folder)
        self._most_bytes = byte_limit(most_bytes)

    def path(self, name: str) -> Path:
        """The file that `save` writes, whether or not it exists."""
        try:
            return self.folder / f"{check_wrapper_name(name)}{SUFFIX}"
        except ValueError as error:
            raise WrapperError(str(error)) from error

    def find(self, name: str) -> Traversable | None:
        """The file that `load` reads: the one in the folder, or else a bundled one."""
        own = self.path(name)
        try:
            return next((file for file in (own, bundled_folder() / own.name) if file.is_file()), None)
        except OSError as error:
            raise WrapperError(f"cannot read {own}: {error.strerror}") from error

    def is_own(self, name: str) -> bool:
        """It is in the folder, and so not a bundled one."""
        return self.find(name) == self.path(name)

    def names(self) -> list[str]:
        try:
            found = [file for folder in (self.folder, bundled_folder()) if folder.is_dir() for file in folder.iterdir()]
            stems = {file.name.removesuffix(SUFFIX) for file in found if file.name.endswith(SUFFIX) and file.is_file()}
        except OSError as error:
            raise WrapperError(f"cannot read {self.folder}: {error.strerror}") from error
        return sorted(filter(WRAPPER_NAME.fullmatch, stems))

    def load(self, name: str) -> Wrapper:
        if not (file := self.find(name)):
            known = ", ".join(self.names()) or "none"
            raise WrapperError(f"unknown wrapper {name!r}: there is no {self.path(name)}; known wrappers: {known}")
        return parse(self.read(file), str(file))

    def read(self, file: Traversable) -> bytes:
        return read_within(file, self._most_bytes, WrapperError)

    def save(self, name: str, wrapper: Wrapper) -> Path:
        return self.write(name, dump(wrapper).encode())

    def write(self, name: str, content: bytes) -> Path:
        """Write the whole file or nothing, so that a crawl that starts meanwhile never reads half of it."""
        path = self.path(name)
        if len(content) > self._most_bytes:
            raise WrapperError(too_large(f"cannot write {path}: it", self._most_bytes))
        parse(content, f"cannot write {path}")  # a changed copy of a model has not been checked
        try:
            write_whole(path, content, durable=True)
        except OSError as error:
            cause = f"{self.folder} is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise WrapperError(f"cannot write {path}: {cause}") from error
        return path
