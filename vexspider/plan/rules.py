"""What a page's stylesheets may do to an element that no render has shown yet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

Effect = Literal["hides", "inline", "block", "spaces"]
"""`hides` also stands for striking text through; `spaces` for any room beside an inline element."""

PASSING = frozenset(["hover", "focus", "focus-within", "focus-visible", "active", "target", "visited", "selection"])
BY_PLACE = re.compile(r"(?:nth|first|last|only)-(?!letter|line)|empty$|has$|checked$")
_HIDING = {
    "display": "none",
    "visibility": "hidden|collapse|var.*",
    "content-visibility": "hidden",
    "opacity": r"[0.]+%?|var.*",
    "position": "absolute|fixed",
    "text-decoration": ".*line-through.*",
    "text-decoration-line": ".*line-through.*",
    "font-size": r"0[a-z%]*",
    "font": r"0[/ ].*",
    "transform": r".*(?:scale.?\(0\)|translate.?\(-).*",
    **dict.fromkeys(["height", "max-height", "width", "max-width"], "[01](?:px)?"),
    **dict.fromkeys(["left", "top", "text-indent", "margin-left", "margin-top"], r"-\d{3}.*"),
}
_SPACING = re.compile(
    r"(?:margin|padding|border)(?:-(?:left|right|inline).*)?$|(?:min-)?width|vertical-align|content|top"
)
_NOTHING = re.compile(r"(?:0[a-z%]*|none|auto|baseline|normal|inherit|initial|unset|\"\"| )*|0 solid.*")


class Rule(NamedTuple):
    """Names are tags, `.class`, `#id` and `[attribute`. It is known only roughly what a selector takes."""

    own: Sequence[str]
    """Those that its element must have."""
    above: Sequence[str]
    """Those that must be among its ancestors'."""
    effects: Sequence[Effect]
    by_place: str = ""
    """The selector, if it goes by an element's siblings or content, and so must be tried on each page."""


class Rules:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.all = list(rules)
        self._by_name: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.all:
            self._by_name[rule.own[-1] if rule.own else ""].append(rule)

    @classmethod
    def of(cls, stylesheets: Iterable[str]) -> "Rules":
        import tinycss2  # a plan that is kept has its rules already

        parsed = (tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True) for text in stylesheets)
        return cls(dict.fromkeys(rule for nodes in parsed for rule in _rules_in(nodes)))

    def taking(self, own: frozenset[str], above: frozenset[str]) -> list[Rule]:
        """Those that may apply to an element."""
        rules = (rule for name in ("", *own) for rule in self._by_name.get(name, ()))
        return [rule for rule in rules if own.issuperset(rule.own) and above.issuperset(rule.above)]


def inline_effects(style: str) -> set[Effect]:
    """Those of a `style` attribute."""
    import tinycss2

    return set(_effects(tinycss2.parse_blocks_contents(style)))


def _rules_in(nodes: Iterable[Any], outer: Sequence[Any] = ()) -> Iterator[Rule]:
    """`outer` is the selector of the rule that they are nested in."""
    import tinycss2

    for node in (node for node in nodes if node.type in ("qualified-rule", "at-rule") and node.content):
        is_at_rule = node.type == "at-rule"
        if is_at_rule and ("keyframes" in node.lower_at_keyword or tinycss2.serialize(node.prelude).strip() == "print"):
            continue
        selectors = outer if is_at_rule else node.prelude
        inner = tinycss2.parse_blocks_contents(node.content, skip_comments=True, skip_whitespace=True)
        if selectors and (effects := tuple(sorted(set(_effects(inner))))):
            yield from filter(None, (_rule(tokens, effects) for tokens in _split(selectors)))
        yield from _rules_in(inner, selectors)


def _effects(nodes: Iterable[Any]) -> Iterator[Effect]:
    import tinycss2

    for node in (node for node in nodes if node.type == "declaration"):
        name, value = node.lower_name, tinycss2.serialize(node.value).strip().lower()
        if name in _HIDING and re.fullmatch(_HIDING[name], value):
            yield "hides"
        elif name == "display":
            yield "inline" if is_inline(value) else "block"
            yield from ["spaces"] * (value != "inline")  # type: ignore[misc]
        elif name == "float" and value != "none":
            yield "block"
        elif _SPACING.match(name) and not _NOTHING.fullmatch(value):
            yield "spaces"


def is_inline(display: str) -> bool:
    return display.startswith("inline") or display in ("contents", "ruby")


def _split(tokens: Sequence[Any]) -> Iterator[Sequence[Any]]:
    commas = [number for number, token in enumerate(tokens) if token == ","]
    for start, end in zip([-1, *commas], [*commas, len(tokens)], strict=True):
        yield tokens[start + 1 : end]


def _rule(tokens: Sequence[Any], effects: Sequence[Effect]) -> Rule | None:
    """What stands in `:not()` and the like is passed over, so that the rule seems to take more."""
    import tinycss2

    own: list[str] = []
    above: list[str] = []
    before, joint, is_by_place, is_generated = "", "", False, False
    for token in tokens:
        if token.type == "whitespace" or token in (">", "+", "~"):
            joint += token.value.strip() or " "
            continue
        if joint and own:
            is_sibling = "+" in joint or "~" in joint
            above, own, is_by_place = above + own * (not is_sibling), [], is_by_place or is_sibling
        joint = ""
        if before.startswith(":") and token.type in ("ident", "function"):
            name = token.lower_value if token.type == "ident" else token.lower_name
            if name in PASSING:
                return None
            inner = re.findall(r":([\w-]+)", tinycss2.serialize(token.arguments)) if token.type == "function" else []
            is_by_place |= any(map(BY_PLACE.match, [name, *inner]))
            is_generated |= before == "::" or name in ("before", "after")
        elif token.type == "ident":
            own.append(f".{token.value}" if before == "." else token.lower_value)
        elif token.type == "hash":
            own.append(f"#{token.value}")
        elif token.type == "[] block":
            own += [f"[{each.lower_value}" for each in token.content if each.type == "ident"][:1]
        before = before[:1] * (before == token == ":") + token.value if token.type == "literal" else ""
    if is_generated:  # its text is in no layer, and only takes room
        return Rule(tuple(own), tuple(above), ("spaces",))
    selector = tinycss2.serialize(tokens).strip() if is_by_place and "hides" in effects else ""
    return Rule(tuple(own), tuple(above), effects, selector)
