"""Writing a wrapper over the file of an earlier version, whose comments stay."""

import io
import re
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from itertools import pairwise
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from vexspider.errors import WrapperError
from vexspider.wrapper.file import dump, parse
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.sections import SECTIONS


def dump_over(wrapper: Wrapper, earlier: bytes) -> str:
    """Each comment stays beside its key. One whose key is gone moves to the end of the file."""
    plain, text = dump(wrapper), earlier.decode("utf-8-sig", "replace")
    if not (comments := _comments(text)):
        return plain
    written = plain
    with suppress(YAMLError, WrapperError):
        patched = _patched(text, dump(parse(earlier, "")), plain)
        # The two YAML libraries do not read every hand-written value alike.
        written = patched if dump(parse(patched.encode(), "")) == dump(parse(plain.encode(), "")) else plain
    lost = Counter(comments) - Counter(_comments(written))
    return written + "".join(f"{comment}\n" for comment in lost.elements())


def _comments(text: str) -> list[str]:
    """They are what stands between the tokens. In malformed YAML, only whole lines are known to be comments."""
    if "#" not in text:
        return []
    try:
        tokens: list[Any] = list(yaml.scan(text, yaml.SafeLoader))  # the scanner gives each token both its marks
    except yaml.YAMLError:
        return [line.strip() for line in text.splitlines() if line.lstrip().startswith("#") and line.isprintable()]
    gaps = (text[one.end_mark.index : other.start_mark.index] for one, other in pairwise(tokens))
    return [comment.rstrip() for gap in gaps for comment in re.findall(r"#.*", gap)]


def _patched(text: str, before: str, after: str) -> str:
    """The text with the changes that lead from `before`, which says the same with no comments, to `after`."""
    editor = YAML()
    editor.preserve_quotes, editor.width = True, 2**30
    own, old, new = map(editor.load, (text, before, after))
    _part_profiles(own, old)
    file = io.StringIO()
    editor.dump(_updated(own, old, new), file)
    return file.getvalue()


def _part_profiles(own: CommentedMap, parted: CommentedMap) -> None:
    """Format 1 has a layout's `profiles` whole. They give way to their sections."""
    for layout, sections in zip(own.get("layouts") or (), parted.get("layouts", ()), strict=False):
        if layout.pop("profiles", None) is not None:
            layout.update({section: deepcopy(sections[section]) for section in SECTIONS if section in sections})


def _updated(own: Any, before: Any, after: Any) -> Any:
    is_same_order = not isinstance(after, dict) or not isinstance(before, dict) or list(before) == list(after)
    if before == after and is_same_order:
        return own
    if all(isinstance(each, CommentedMap) for each in (own, before, after)):
        _update_keys(own, before, after)
    elif all(isinstance(each, CommentedSeq) for each in (own, before, after)) and len(own) == len(before):
        for index, member in enumerate(after[: len(own)]):
            own[index] = _updated(own[index], before[index], member)
        for index in reversed(range(len(after), len(before))):
            del own[index]
        own.extend(after[len(before) :])
    else:
        return after
    return own


def _update_keys(own: CommentedMap, before: CommentedMap, after: CommentedMap) -> None:
    """A new key in the place of one that is gone is that one under another name."""
    former = {new: old for old, new in zip(before, after, strict=False) if old not in after and new not in before}
    for key, value in after.items():
        old = former.get(key, key)
        if old not in own:
            if key not in before or before[key] != value:
                own[key] = value
        elif old == key:
            own[key] = _updated(own[key], before.get(key), value)
        else:
            own.insert(list(own).index(old), key, _updated(own[old], before[old], value))
            if old in own.ca.items:
                own.ca.items[key] = own.ca.items.pop(old)
    for key in [key for key in own if key in before and key not in after]:
        del own[key]
