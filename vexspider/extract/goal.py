"""What a reading looks for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec, Options


@dataclass(frozen=True)
class Goal:
    """What is looked for: the wrapper's fields and options, and for each field its cut and how often it is there."""

    specs: Mapping[str, FieldSpec]
    options: Options
    cuts: Mapping[str, Cut]
    fills: Mapping[str, float]

    def is_one_learned_value(self, name: str) -> bool:
        """It is no list, and no person has said how to find it."""
        spec = self.specs[name]
        return not (spec.many or spec.pattern or spec.selector)

    def with_cuts(self, cuts: Mapping[str, Cut]) -> "Goal":
        """The goal of just these fields."""
        return replace(self, cuts={name: cuts[name] for name in self.specs if name in cuts})
