"""What all parts of a wrapper have in common."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Unit = Literal["element", "line", "text", "link", "image"]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)
