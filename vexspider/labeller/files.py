"""The files of a sitting's wrappers: what they held when last seen, and what others have done to them since."""

from collections import defaultdict

from vexspider.errors import WrapperError
from vexspider.health.redaction import without_secrets
from vexspider.labeller.merging import Side, conflict
from vexspider.labeller.result import DraftResult
from vexspider.reader import teaching
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store


class Files:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._seen: dict[str, Wrapper] = {}
        self._edits: dict[str, list[tuple[Wrapper, Wrapper]]] = defaultdict(list)

    def opened(self, name: str, wrapper: Wrapper) -> None:
        if wrapper.taught_counts:
            self._seen.setdefault(name, wrapper)

    def holds(self, name: str, wrapper: Wrapper) -> bool:
        seen = self._seen.get(name)
        return bool(seen and seen.model_dump(mode="json") == wrapper.model_dump(mode="json"))

    def edits(self, name: str, keep: Side | None) -> list[tuple[Wrapper, Wrapper]]:
        """Each version that somebody else has replaced since the sitting began, with the one that they put there."""
        try:
            now = self.store.load(name) if self.store.find(name) else None
        except WrapperError as error:
            if keep != "mine":
                raise conflict(f"the file has been changed meanwhile, and cannot be read: {error}", "mine") from error
            now = None
        if not now:
            self._seen.pop(name, None)
        elif not self.holds(name, now):
            self._edits[name].append((self._seen.get(name) or teaching.draft(), now))
            self._seen[name] = now
        return self._edits[name]

    def write(self, result: DraftResult) -> int | None:
        """Gives the number of the revision, if it has one."""
        name, note = result.draft.name, without_secrets(f"labelled on {result.draft.snapshot.url}")
        number = Revisions(self.store, name).add(result.wrapper, note, keep_comments=True)
        self._seen[name] = result.wrapper
        return number
