"""What all parts of a wrapper have in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

LARGEST = 10**9  # more than any page gives, and little enough to calculate with
Count = Annotated[int, Field(ge=0, le=LARGEST)]
PositiveCount = Annotated[int, Field(ge=1, le=LARGEST)]
Amount = Annotated[float, Field(ge=0, le=LARGEST)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)
