"""An example: the values of one record, as a person gives them."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Given:
    """The value of one field, or some of its values if it is a list. A link or image is given by its address."""

    values: tuple[str, ...]
    kind: Literal["text", "link", "image"] = "text"
    many: bool = False


Example = dict[str, Given]
