"""What every part of the model shares."""

import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from golfc import limits


class Frozen(BaseModel):
    # Deferred, so that a command builds the validators it uses and no others.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def name_key(text: str) -> str:
    """The one spelling of a name: case does not count, and `_` is `-`."""
    return unicodedata.normalize("NFC", text.lower()).replace("_", "-")


Name = Annotated[str, AfterValidator(name_key)]


def checked(**keywords: Any) -> Any:
    """For `Annotated`: JSON Schema keywords that say what the compiler's own checks demand.

    They are for other tools. golfc passes over `allOf`, because those checks explain more.
    """
    return Field(json_schema_extra={"allOf": [keywords]})


Positive = Annotated[int, checked(minimum=1, maximum=limits.NUMBER)]
Character = Annotated[str, checked(minLength=1, maxLength=1)]
