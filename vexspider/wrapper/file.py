"""A wrapper as YAML text, and back."""

from typing import Any

import yaml
from pydantic import ValidationError

from vexspider.errors import WrapperError
from vexspider.wrapper.document import NO_MAPPING, Document, Fault, KeyPath
from vexspider.wrapper.migrations import from_format_1
from vexspider.wrapper.model import FORMAT, Wrapper
from vexspider.wrapper.sections import joined, parted, place_in_file

ONE_LINE = 90  # characters of a list or mapping that is still written on one line

_LINE_BREAKS = frozenset("\n\r\x85\u2028\u2029")
_PLAINER = {
    "extra_forbidden": "unknown key",
    "missing": "this key is missing",
    "model_type": NO_MAPPING,
    "dict_type": NO_MAPPING,
    "tuple_type": "should be a list",
}


def dump(wrapper: Wrapper) -> str:
    data = parted(wrapper.model_dump(mode="json", exclude_defaults=True))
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
    try:
        return _wrapper(Document(content))
    except Fault as fault:
        raise refusal(fault, file) from None


def refusal(fault: Fault, file: str) -> WrapperError:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{_shown(step)}" for step in fault.place)
    parts = (f"{file}, line {fault.line}", path.removeprefix("."), fault.cause, fault.detail)
    return WrapperError(": ".join(filter(None, parts)))


def _shown(key: str) -> str:
    return key if key.isprintable() and len(key) <= ONE_LINE else repr(key[:ONE_LINE])


def _wrapper(document: Document) -> Wrapper:
    if not isinstance(document.data, dict):
        raise document.fault((), "not a wrapper: it should be a mapping with format, fields and layouts")
    version = format_of(document, FORMAT)
    try:
        wrapper = Wrapper.model_validate({**joined(document), "format": FORMAT})
    except ValidationError as error:
        place, cause = first_fault(error)
        raise document.fault(place_in_file(document, place), cause) from error
    if not wrapper.taught_counts:
        raise document.fault(("layouts",), "there are none: `vexspider learn` writes them")
    for name, spec in wrapper.fields.items():
        if not spec.optional and name not in wrapper.shown_fields | wrapper.stated_fields:
            raise document.fault(("fields", name), "no layout has it: teach it with `vexspider learn --correct`")
    return from_format_1(wrapper) if version == 1 else wrapper


def format_of(document: Document, latest: int) -> int:
    """The `format` of a document that is a mapping. Raises `Fault` unless this release reads it."""
    if (version := document.data.get("format")) not in [str(number) for number in range(1, latest + 1)]:
        newer = isinstance(version, str) and version.isdecimal() and float(version) > latest
        cause = f"this release reads formats up to {latest}, not {version}: upgrade vexspider"
        raise document.fault(("format",), cause if newer else f"should be {latest}")
    return int(version)


def first_fault(error: ValidationError) -> tuple[KeyPath, str]:
    """Where the model refused a value, and why, without pydantic's jargon."""
    first = error.errors(include_url=False, include_context=False, include_input=False)[0]
    cause = _PLAINER.get(first["type"]) or first["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return tuple(step for step in first["loc"] if step != "[key]"), cause
