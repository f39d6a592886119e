"""A wrapper as YAML text, and back."""

from typing import Any

import yaml
from pydantic import ValidationError

from vexspider.errors import WrapperError
from vexspider.wrapper.model import FORMAT, Wrapper

ONE_LINE = 90  # characters of a list or mapping that is still written on one line

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULL = "tag:yaml.org,2002:null"
_LINE_BREAKS = frozenset("\n\r\x85\u2028\u2029")
_PLAINER = {
    "extra_forbidden": "unknown key",
    "missing": "this key is missing",
    "model_type": "should be a mapping of keys to values",
    "dict_type": "should be a mapping of keys to values",
    "tuple_type": "should be a list",
}

Place = tuple[str | int, ...]


def dump(wrapper: Wrapper) -> str:
    data = wrapper.model_dump(mode="json", exclude_defaults=True)
    fields = {name: {"type": wrapper.fields[name].type, **spec} for name, spec in data.pop("fields", {}).items()}
    return yaml.dump(
        {"format": wrapper.format, "fields": fields, **data},
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        width=2**30,
    )


class _Dumper(yaml.SafeDumper):
    """PyYAML's own emitter, since libyaml's escapes emoji and a file should not depend on which is installed."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> yaml.Node:
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            members = data.values() if isinstance(data, dict) else data
            node.flow_style = len(str(data)) <= ONE_LINE and not any(isinstance(m, dict) for m in members)
        elif isinstance(node, yaml.ScalarNode) and not _LINE_BREAKS.isdisjoint(node.value):
            node.style = '"'  # the other styles fold line breaks
        return node


def parse(content: bytes, file: str) -> Wrapper:
    """The wrapper in a file's content. `file` is its name in error messages."""
    document = _Document(content, file)
    if not isinstance(data := document.data, dict):
        raise document.error((), "not a wrapper: it should be a mapping with format, fields and layouts")
    if (version := data.get("format")) != str(FORMAT):
        newer = isinstance(version, str) and version.isdecimal() and float(version) > FORMAT
        cause = f"this release reads format {FORMAT}, not {version}: upgrade vexspider"
        raise document.error(("format",), cause if newer else f"should be {FORMAT}")
    try:
        wrapper = Wrapper.model_validate({**data, "format": FORMAT})
    except ValidationError as error:
        raise document.error(*first_fault(error)) from error
    if not wrapper.layouts:
        raise document.error(("layouts",), "there are none: `vexspider learn` writes them")
    for name, spec in wrapper.fields.items():
        if not spec.optional and not any(name in layout.profiles for layout in wrapper.layouts):
            raise document.error(("fields", name), "no layout has it: teach it with `vexspider learn --correct`")
    return wrapper


def first_fault(error: ValidationError) -> tuple[Place, str]:
    """Where the model refused a value, and why, without pydantic's jargon."""
    first = error.errors()[0]
    cause = _PLAINER.get(first["type"]) or first["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return tuple(step for step in first["loc"] if step != "[key]"), cause


class _Document:
    """YAML as dicts, lists, strings and None, with the line of each place.

    Scalars stay strings until the model says what they are, so `no`, `1.10` and `2004-05-06` need no quotes.
    """

    def __init__(self, content: bytes, file: str) -> None:
        self._file = file
        self._lines: dict[Place, int] = {(): 1}
        self._visited: set[yaml.Node] = set()
        try:
            root = yaml.compose(content, _Loader)
            self.data = self._plain(root, ()) if root else None
        except yaml.MarkedYAMLError as error:
            # A bracket or quote that is left open is noticed lines later.
            marks = sorted({mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark})
            cause = ", ".join(filter(None, (error.problem, error.context)))
            cause += f" from line {marks[0]}" if len(marks) > 1 else ""
            cause += " (a lone * or ? needs quotes)" if "alias" in cause or "keys are not allowed" in cause else ""
            raise WrapperError(f"{file}, line {marks[-1]}: not valid YAML: {cause}") from error
        except yaml.reader.ReaderError as error:
            line = content.count(b"\n", 0, error.position) + 1
            raise WrapperError(f"{file}, line {line}: not UTF-8 text: {error.reason}") from error
        except RecursionError as error:
            raise WrapperError(f"{file}: not a wrapper: it is nested too deeply") from error

    def _plain(self, node: yaml.Node, place: Place) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag == _NULL else node.value
        if node in self._visited:
            raise self.error(place, "write this out in full, not as a YAML alias")
        self._visited.add(node)
        if isinstance(node, yaml.SequenceNode):
            self._lines |= {(*place, index): item.start_mark.line + 1 for index, item in enumerate(node.value)}
            return [self._plain(item, (*place, index)) for index, item in enumerate(node.value)]
        mapping = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.error(place, "a key should be a plain name (a lone * or ? needs quotes)")
            inner = (*place, key.value)
            earlier, self._lines[inner] = self._lines.get(inner), key.start_mark.line + 1
            if earlier:
                raise self.error(inner, f"this key is already on line {earlier}")
            mapping[key.value] = self._plain(value, inner)
        return mapping

    def error(self, place: Place, cause: str) -> WrapperError:
        line = next(self._lines[place[:size]] for size in range(len(place), -1, -1) if place[:size] in self._lines)
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place).removeprefix(".")
        return WrapperError(": ".join(filter(None, (f"{self._file}, line {line}", path, cause))))
