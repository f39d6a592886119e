"""What all parts of a wrapper have in common."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from vexspider.wrapper.checks import check_field_name

LARGEST = 10**9  # more than any page gives, and little enough to calculate with
Count = Annotated[int, Field(ge=0, le=LARGEST)]
PositiveCount = Annotated[int, Field(ge=1, le=LARGEST)]
Amount = Annotated[float, Field(ge=0, le=LARGEST)]
Share = Annotated[float, Field(ge=0, le=1)]
Shares = dict[str, Share]
"""The values that something took, each with the share of records that had it."""
Name = Annotated[str, AfterValidator(check_field_name)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)
