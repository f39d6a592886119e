"""What a plan notes of a text: a label by its words, and anything else by the kind of value that it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from vexspider.page.values import kind_of
from vexspider.plan.shortcut.walk import NodeKind

LONGEST_LABEL = 48  # characters
LABEL_TAGS = ("th", "dt", "label", "caption")
LABEL_SHARE = 0.2  # of a kind's blocks that a text must recur in; lower takes more values for labels, and renders more
COUNTED = 200  # blocks of each kind in which labels are looked for

_DIGITS = re.compile(r"\d+")
_NINES = str.maketrans("012345678", "999999999")
_HEAD = re.compile(r"[^:：]{1,30}(?<!\d)[:：]")
_WORD = re.compile(r"[^\W\d]{2}")


def value_kind(text: str) -> str:
    if len(text) > LONGEST_LABEL or not _DIGITS.search(text):
        return "text"
    return kind_of(text.translate(_NINES))  # with one digit for all, the answer is mostly cached


class Labels:
    """The texts that recur in each kind of element. A mark that is a label starts with `=`."""

    def __init__(self) -> None:
        self._labels: dict[NodeKind | None, set[str]] = {}
        self._headed: set[NodeKind | None] = set()
        """The kinds whose texts start with a label, as in `Size: 3`."""
        self._counts: dict[NodeKind | None, Counter[str]] = defaultdict(Counter)
        self._blocks: Counter[NodeKind | None] = Counter()
        self._pending: set[NodeKind | None] = set()

    def marks(self, kinds: Sequence[NodeKind], texts: Sequence[str]) -> tuple[str, ...]:
        mark = self._mark
        return tuple([text and mark(kind.parent, text) for kind, text in zip(kinds, texts, strict=True)])

    def _mark(self, owner: NodeKind | None, text: str) -> str:
        assert owner
        labels = self._labels.get(owner, ())
        if text in labels:
            return f"={text}"
        if len(text) <= LONGEST_LABEL and (labels or text[-1] in ":：" or owner.tag in LABEL_TAGS):
            blank = _DIGITS.sub("9", text)
            if blank in labels or blank[-1] in ":：" or owner.tag in LABEL_TAGS:
                return f"={blank}"
        if (":" in text or "：" in text) and (head := _HEAD.match(text)):
            return f"={_DIGITS.sub('9', head[0])}…" if owner in self._headed else "text:"
        return value_kind(text)

    def count(self, kinds: Sequence[NodeKind], texts: Sequence[str], values: Container[int]) -> None:
        """Note a block's texts. Of those in values, only a pattern such as `9 rooms` can be a label."""
        found: dict[NodeKind | None, set[str]] = defaultdict(set)
        for index, (kind, text) in enumerate(zip(kinds, texts, strict=True)):
            if not text or self._blocks[kind.parent] >= COUNTED:
                continue
            own, blank = found[kind.parent], _DIGITS.sub("9", text)
            if head := _HEAD.match(text):
                own.add("\0" + _DIGITS.sub("9", head[0]))
            patterned = "9" in blank and _WORD.search(blank) and value_kind(text) == "text"
            if len(text) <= LONGEST_LABEL and (patterned or (index not in values and "9" not in blank)):
                own.add(blank)
        for owner, own in found.items():
            self._blocks[owner] += 1
            self._counts[owner].update(own)
        self._pending.update(found)

    def settle(self) -> bool:
        """Take the texts that have recurred enough for labels. True if that changes any mark."""
        changed = False
        for owner in self._pending:
            for text, count in self._counts[owner].items():
                if count < max(2, LABEL_SHARE * self._blocks[owner]):
                    continue
                if text[0] == "\0":
                    changed |= owner not in self._headed
                    self._headed.add(owner)
                elif text not in self._labels.setdefault(owner, set()):
                    changed = True
                    self._labels[owner].add(text)
        self._pending.clear()
        return changed
