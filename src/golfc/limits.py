"""The most that golfc takes on. Past one of these, the answer is a quick error that names it."""

from sys import platform

FILES = 100
FILE_BYTES = 2 * 1024 * 1024
# Tokens and comments in a course and its libraries: these are what take time to read.
WORDS = 100_000
# pydantic follows fewer models within one another on Windows.
EXPRESSION_DEPTH = 95 if platform == "win32" else 100
GAME_CHAIN = 100
NUMBER = 1_000_000_000
HOLES = 144
TEE_SETS = 12
PLAYERS = 8
DICE = 32
COUNTERS = 32
GOLFERS = 16
FACES = 1_000
CLUBS = 16
TERRAINS = 100
STROKES = 100
ROUNDS = 1_000_000_000
SQUARES = 250_000
BEST_PLAY_MEAN = 500
# A real map: its size, all its points and holes, and what it shows round the course chosen.
MAP_BYTES = 20 * 1024 * 1024
MAP_POINTS = 1_000_000
MAP_HOLES = 500
MAP_FEATURES = 30_000
MAP_BUNKERS_AND_WATERS = 2_000
# Squares in a drift, or in a move that may leave the map.
FLIGHT = 500
# The values of one counter: on a board, on a tee, or in a run of retakes.
COUNTER_VALUES = 200
# On one hole of a board, the ways that all that lasts can stand.
BOARD_LAYERS = 2_000
# On one hole of a dice game: a lie, with a way that all that lasts can stand.
POSITIONS = 10_000

# The limits above multiply, so the work that they add up to has a budget of its own.
# Names, numbers and operators to check, once for each different set of house rules in force.
PARTS_CHECKED = 2_000_000
DICE_STEPS = 3_000_000
# The same, for a game with counters or choices.
CHOICE_STEPS = 12_000_000
EXACT_DIGITS = 40_000_000
# Squares times the moves open to each, on one hole: this is what fills memory.
BOARD_MOVES = 60_000_000
# Moves weighed while solving a whole course: this is what takes time.
BOARD_STEPS = 10_000_000_000
# The chances of a hole's scores may take as many again, and those of all the holes this many.
SCORE_STEPS = 50_000_000_000
# From each hole's lowest score to its highest, added up.
SCORE_SPAN = 20_000_000
# Rules and hazards whose worth is found in one run, and the budgets that they may use between them.
IMPACTS = 200
IMPACT_BUDGETS = 8
