"""What every part of the model shares."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict


class Frozen(BaseModel):
    # Deferred, so that a command builds the validators it uses and no others.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def name_key(text: str) -> str:
    """The one spelling of a name: case does not count, and `_` is `-`."""
    return unicodedata.normalize("NFC", text.lower()).replace("_", "-")


Name = Annotated[str, AfterValidator(name_key)]
