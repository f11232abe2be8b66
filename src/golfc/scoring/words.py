"""Scores and results as golfers say them."""

from golfc.english import counted, listed
from golfc.scoring.standing import Standing, match_margin

_SCORES = {
    -4: "a condor",
    -3: "an albatross",
    -2: "an eagle",
    -1: "a birdie",
    0: "a par",
    1: "a bogey",
    2: "a double bogey",
    3: "a triple bogey",
}


def score_name(score: int, par: int) -> str:
    return "a hole in one" if score == 1 else _SCORES.get(score - par) or to_par(score - par)


def score_term(score: int, par: int) -> str:
    """For a table: `birdie`, not `a birdie`."""
    return score_name(score, par).removeprefix("a ").removeprefix("an ")


def to_par(over: int) -> str:
    return f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level par"


def result_text(standing: Standing) -> str:
    """`A wins 3&2` once it is over, and until then how it stands: `A is 2 up after 7`."""
    if standing.contest == "match":
        return _match(standing)
    if not standing.holes:
        return "No hole has been finished"
    if len(standing.totals) == 1:
        return _alone(standing)
    if standing.contest == "skins" and not any(standing.totals):
        if standing.over:
            return "Every hole is halved, so nobody wins a skin"
        return f"{counted(standing.carried, 'skin')} carried over, and none won yet"
    text = _final(standing) if standing.over else _so_far(standing)
    if standing.contest == "skins" and standing.carried:
        fate = "not won" if standing.over else "carried over"
        text += f"; {counted(standing.carried, 'skin')} {fate}"
    return text


def side_does(standing: Standing, side: int, verb: str) -> str:
    """`A wins` or `A and B win`. The verb is given as for a pair."""
    who = standing.competition.sides[side]
    if len(who.players) == 1:
        verb = {"are": "is", "have": "has"}.get(verb, verb + "s")
    return f"{who.name} {verb}"


def _match(standing: Standing) -> str:
    lead, played = standing.lead, len(standing.holes)
    if not lead:
        after = f" after {played}" if played else ""
        return "Match halved" if standing.over else f"All square{after}"
    leader = int(lead < 0)
    if standing.over:
        return f"{side_does(standing, leader, 'win')} {match_margin(lead, standing.left)}"
    text = f"{side_does(standing, leader, 'are')} {abs(lead)} up"
    return (
        f"{text} with {standing.left} to play: dormie"
        if standing.dormie
        else f"{text} after {played}"
    )


def _alone(standing: Standing) -> str:
    text = f"{side_does(standing, 0, 'score' if standing.over else 'have')} {_total(standing, 0)}"
    if standing.contest == "medal":
        par = sum(standing.competition.balls[0].pars[: len(standing.holes)])
        text += f", {to_par(standing.totals[0] - par)}" + ("" if standing.over else ",")
    return text if standing.over else f"{text} after {len(standing.holes)}"


def _final(standing: Standing) -> str:
    winners, span = standing.countback()
    total = _total(standing, winners[0])
    if len(winners) > 1:
        return f"{_names(standing, winners)} tie on {total}"
    wins = side_does(standing, winners[0], "win")
    if span:
        holes = f"last {span} holes" if span > 1 else "last hole"
        return f"{wins} with {total}, on countback over the {holes}"
    if standing.contest != "medal":
        return f"{wins} with {total}"
    return f"{wins} by {_margin(standing)} with {total}"


def _so_far(standing: Standing) -> str:
    leaders = standing.leaders()
    total, after = _total(standing, leaders[0]), f"after {len(standing.holes)}"
    if len(leaders) == len(standing.totals):
        return f"Level on {total} {after}"
    if len(leaders) > 1:
        return f"{_names(standing, leaders)} share the lead on {total} {after}"
    return f"{side_does(standing, leaders[0], 'lead')} by {_margin(standing)} {after}"


def _names(standing: Standing, sides: list[int]) -> str:
    names = [standing.competition.sides[side].name for side in sides]
    return listed(names) if standing.competition.format.side_size == 1 else "Both pairs"


def _total(standing: Standing, side: int) -> str:
    total = standing.totals[side]
    if standing.contest == "medal":
        return f"net {total}" if standing.competition.has_handicaps else str(total)
    return counted(total, _unit(standing))


def _margin(standing: Standing) -> str:
    first, second, *_ = sorted(standing.totals, reverse=standing.contest != "medal")
    return counted(abs(first - second), _unit(standing))


def _unit(standing: Standing) -> str:
    return {"medal": "stroke", "stableford": "point", "skins": "skin"}[standing.contest]
