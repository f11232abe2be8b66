"""The compiled course: frozen models, without spans, from which the schemas are generated."""

from golfc.model.actions import (
    ACTION_MODELS,
    ACTIONS,
    Action,
    ActionKind,
    Add,
    Closing,
    CountAs,
    Direction,
    HoleOut,
    Move,
    Reach,
    Rethrow,
    Ruling,
    Slide,
    Trigger,
    action_words,
    closes,
    dice_turned,
)
from golfc.model.base import Frozen, Name, name_key
from golfc.model.course import WARNINGS, Board, Course, Hole, Listing, Marker
from golfc.model.expressions import (
    FUNCTIONS,
    NAMED_FACTS,
    NUMBER_FACTS,
    Calculation,
    Comparison,
    Condition,
    Expression,
    Has,
    Logic,
    Membership,
    Range,
)
from golfc.model.layers import (
    BUILT_IN_TERRAINS,
    GREEN_CHARACTER,
    Block,
    Die,
    FaceLabel,
    Layer,
    Line,
    Terrain,
)
