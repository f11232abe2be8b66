"""The part of the rules sheet that the language settles, whatever the game."""

from collections.abc import Collection, Iterator, Sequence

from golfc.describe.local_rules import Paragraph
from golfc.describe.wording import spoken
from golfc.english import counted, listed
from golfc.model import Die
from golfc.rules.board import BoardRules

_READING = (
    "Read down to the first line that fits, and do what it says. Stop there unless it tells you "
    "to go on."
)
_TERMS = (
    (
        "not allowed",
        "Not allowed",
        "You may not choose that move. If no move is allowed, the stroke and any that its chart "
        "added still count, and the ball stays.",
    ),
    (
        "drop back",
        "Drop back",
        "The ball goes back along its path to the nearest square that it passed and could have "
        "stayed or rolled on, never the cup. If there is none, it goes back to where it was "
        "played from. Nothing more happens to it there.",
    ),
    (
        "roll one square",
        "Roll",
        "The ball lands on the next square that way, with whatever that brings; north is the top "
        "of the board. It stops short of the edge, of a square that is not allowed, and of one "
        "that it has already landed or rolled on in this stroke.",
    ),
)


def needs(dice: Collection[Die], *, on_board: bool) -> str:
    names = {die.name: die.count for die in dice}
    things = ["the card", "a pencil"]
    if on_board:
        things += ["the board", "a pawn each"]
    if names:
        things.append(counted(sum(names.values()), "ordinary die", "ordinary dice"))
    text = f"You need {listed(things)}."
    called = listed(spoken(name, capital=True) for name in names)
    if len(names) > 1:
        return f"{text} The dice are called {called}: tell them apart, or throw one at a time."
    return f"{text} The charts call the throw {called}." if names else text


def terms(said: str) -> Iterator[Paragraph]:
    """The meaning of each term that is used. A move can always turn out not to be allowed."""
    for phrase, term, meaning in _TERMS:
        if phrase in said or phrase == "not allowed":
            yield term, "", meaning


def stroke_sentences(board: BoardRules) -> Iterator[tuple[str, str]]:
    """How a stroke is made, as a topic and what there is to say of it on this hole."""
    clubs = [spoken(club) for club in board.rules.clubs]
    if len(clubs) > 1 and board.rules.choose_club_once:
        yield (
            "Club",
            f"Play the {clubs[0]} until your ball first rests on its green. There choose the "
            f"{listed(clubs, 'or')}, and keep it for the rest of the hole.",
        )
    elif len(clubs) > 1:
        yield "Club", f"Before each throw, choose the {listed(clubs, 'or')}."
    ways = "or diagonally" if len(board.directions) == 8 else "but not diagonally"
    yield (
        "Move",
        "Go exactly as many squares as the chart gives, in one straight line of your choice: along "
        f"a row or a column, {ways}. You must move if you can. A move of less than 1, or aimed "
        "off the board, is not allowed.",
    )
    if board.cup_catches:
        yield (
            "Cup",
            f"The ball is holed if it stops on the cup, or would stop up to "
            f"{counted(board.cup_catches, 'square')} past it, whatever lies there, even the edge.",
        )
    else:
        yield "Cup", "The ball is holed only if it stops exactly on the cup."


def steps_with_dice(dice: Collection[Die]) -> Iterator[Paragraph]:
    kept = list(dict.fromkeys(spoken(die.name, capital=True) for die in dice if die.per_hole))
    fresh = list(dict.fromkeys(spoken(die.name, capital=True) for die in dice if not die.per_hole))
    throwing = ["Each player plays the whole hole in turn, starting from the tee."]
    if kept:
        them = "them as they lie" if len(kept) > 1 else "it as it lies"
        throwing.append(f"Throw {listed(kept)} once for the hole, and leave {them}.")
    if fresh:
        throwing.append(f"Throw {listed(fresh)} afresh for each chart that asks.")
    yield "Throw", "", " ".join(throwing)
    yield "Read", "", f"Find the chart for your hole and for where your ball is. {_READING}"
    yield (
        "Count",
        "",
        "Add the strokes to your score for the hole, and go to the chart for where the ball now "
        "is, until it is holed. The strokes given include any penalty.",
    )


def steps_on_board(stroke: Sequence[Paragraph]) -> Iterator[Paragraph]:
    """`stroke` is what the holes say of the club, the move and the cup."""
    yield (
        "Order",
        "",
        "The card gives each hole’s tee and green. All tee off in turn, the lowest score on the "
        "last hole first. Then the ball farthest from the cup in a straight line plays, a tie "
        "going by tee order. If other balls leave it no way to the cup, the next farthest plays; "
        "if that is so for all, the farthest plays as if alone.",
    )
    yield from (note for note in stroke if note[0] == "Club")
    yield (
        "Throw",
        "",
        f"Count 1 stroke, throw the dice, and find the chart for the square you are on. {_READING}",
    )
    yield from (note for note in stroke if note[0] == "Move")
    yield (
        "Ground",
        "",
        "Look up each square that the ball flies over, in order, and then the one it lands on, "
        "unless that is the cup. Another ball counts from when it leaves the tee until it is "
        "holed.",
    )
    yield from (note for note in stroke if note[0] == "Cup")
