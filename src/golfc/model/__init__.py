"""The compiled course: frozen models, without spans, from which the schemas are generated."""

from golfc.model.base import Frozen, Name, name_key
from golfc.model.course import Board, Course, Hole, Listing, Marker
from golfc.model.layers import BUILT_IN_TERRAINS, GREEN_CHARACTER, Die, FaceLabel, Layer, Terrain
from golfc.model.lines import (
    FUNCTIONS, NAMED_FACTS, NUMBER_FACTS, Action, Add, Block, Calculation, Comparison, Condition,
    CountAs, Direction, Expression, Has, HoleOut, Line, Logic, Membership, Move, Range, Reach,
    Rethrow, Ruling, Slide, closes,
)

__all__ = [
    "BUILT_IN_TERRAINS", "FUNCTIONS", "GREEN_CHARACTER", "NAMED_FACTS", "NUMBER_FACTS", "Action",
    "Add", "Block", "Board", "Calculation", "Comparison", "Condition", "CountAs", "Course", "Die",
    "Direction", "Expression", "FaceLabel", "Frozen", "Has", "Hole", "HoleOut", "Layer", "Line",
    "Listing", "Logic", "Marker", "Membership", "Move", "Name", "Range", "Reach", "Rethrow",
    "Ruling", "Slide", "Terrain", "closes", "name_key",
]
