"""Writes schemas/ from the models. Run it after changing one: `python scripts/schemas.py`."""

import json
from pathlib import Path

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from golfc.analysis.result import Analysis
from golfc.check.result import CheckResult
from golfc.design.comparison import CourseDifference
from golfc.model import Course
from golfc.odds.data import MatchOdds, Simulation
from golfc.play.saved import SavedRound
from golfc.play.summary import RoundResult
from golfc.workbench.library import Catalogue

FOLDER = Path(__file__).parents[1] / "schemas"
# What golfc reads is described as it is validated, and what it only prints as it is written.
MODELS: dict[str, tuple[type[BaseModel], JsonSchemaMode]] = {
    "course": (Course, "validation"),
    "round": (SavedRound, "validation"),
    "analysis": (Analysis, "serialization"),
    "check": (CheckResult, "serialization"),
    "list": (Catalogue, "serialization"),
    "diff": (CourseDifference, "serialization"),
    "odds": (MatchOdds, "serialization"),
    "simulate": (Simulation, "serialization"),
    "play": (RoundResult, "serialization"),
}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        # A field's title would only repeat its name.
        return False


def schemas() -> dict[Path, str]:
    """The text that each file should hold."""
    texts = {}
    for name, (model, mode) in MODELS.items():
        schema = model.model_json_schema(mode=mode, schema_generator=_Generator)
        whole = {"$schema": _Generator.schema_dialect, **schema}
        texts[FOLDER / f"{name}.schema.json"] = json.dumps(whole, indent=2) + "\n"
    return texts


if __name__ == "__main__":
    for path, text in schemas().items():
        path.write_text(text, encoding="utf-8", newline="\n")
