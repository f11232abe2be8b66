"""Worked examples of each format. Unless a test says otherwise, every hole is a par 4 and the
stroke index rises with the hole's number."""

import pytest

from golfc.scoring.competition import Competition, Entrant
from golfc.scoring.formats import FORMATS, EntryError, format_named
from golfc.scoring.standing import Standing
from golfc.scoring.words import result_text, score_name


def entered(format, handicaps, holes):
    pars, indexes = (4,) * holes, tuple(range(1, holes + 1))
    entrants = [Entrant("ABCDEFGH"[p], pars, indexes, h) for p, h in enumerate(handicaps)]
    return Competition(format_named(format), entrants)


def played(format, *cards, handicaps=None, holes=None):
    scores = [[int(score) for score in card.replace(" ", "")] for card in cards]
    handicaps = handicaps or [0] * max(len(cards), format_named(format).fewest)
    return Standing(entered(format, handicaps, holes or len(scores[0])), scores)


@pytest.mark.parametrize(
    ("cards", "result"),
    [
        (["444", "455"], "A wins by 2 strokes with 12"),
        (["444", "443", "555"], "B wins by 1 stroke with 11"),
        (["445"], "A scores 13, 1 over par"),
        (["444", "444"], "A and B tie on 12"),
        (["354", "534", "555"], "A and B tie on 12"),
        (
            ["544444444 344444444", "444444444 444444444"],
            "A wins with 72, on countback over the last 9 holes",
        ),
        (
            ["444444444 344544444", "444444444 444444444"],
            "B wins with 72, on countback over the last 6 holes",
        ),
        (
            ["444444444 444544344", "444444444 444444444"],
            "A wins with 72, on countback over the last 3 holes",
        ),
        (
            ["444444444 444444435", "444444444 444444444"],
            "B wins with 72, on countback over the last hole",
        ),
        (["544344444", "444444444"], "A wins with 36, on countback over the last 6 holes"),
    ],
)
def test_medal(cards, result):
    assert result_text(played("medal", *cards)) == result


def test_countback_deducts_an_unrounded_share_of_the_handicap():
    # Both are net 72. Home in 39 less 2.5 loses to 36, and 38 less 2.5 beats it.
    level = "444444444 444444444"
    assert played("medal", "554444444 555444444", level, handicaps=[5, 0]).countback() == ([1], 9)
    assert played("medal", "555444444 554444444", level, handicaps=[5, 0]).countback() == ([0], 9)


def test_countback_on_a_nine_takes_its_share_of_nine_holes():
    # Over the last six, 26 less 6/9 of 3 is level with 24. Over three, 12 less 1 wins.
    standing = played("medal", "544554444", "444444444", handicaps=[3, 0])
    assert result_text(standing) == "A wins with net 36, on countback over the last 3 holes"


def test_countback_goes_on_only_among_those_still_tied():
    assert played("medal", "5434", "5443", "3553").countback() == ([1], 1)


@pytest.mark.parametrize(
    ("a", "holes", "result"),
    [
        ("333444444 444444455", 18, "A wins 3&2"),
        ("444444443", 9, "A wins 1 up"),
        ("544444445", 9, "B wins 2 up"),
        ("344444445", 9, "Match halved"),
        ("333333333 3", 18, "A wins 10&8"),
        ("3344444", 9, "A is 2 up with 2 to play: dormie"),
        ("54", 9, "B is 1 up after 2"),
        ("53", 9, "All square after 2"),
    ],
)
def test_match(a, holes, result):
    assert result_text(played("match", a, "4" * holes, holes=holes)) == result


def test_a_match_is_played_off_the_lowest_handicap():
    standing = played("match", "44444", "55544", handicaps=[10, 12])
    assert [ball.strokes for ball in standing.competition.balls] == [(0,) * 5, (1, 1, 0, 0, 0)]
    assert result_text(standing) == "A wins 1 up"


def test_four_ball_counts_the_better_net_ball():
    cards, handicaps = ("465", "646", "555", "645"), [2, 2, 2, 5]
    match = played("four-ball", *cards, handicaps=handicaps)
    assert [hole.net for hole in match.holes] == [(4, 5), (4, 3), (5, 4)]
    assert result_text(match) == "C and D win 1 up"
    medal = played("four-ball-medal", *cards, handicaps=handicaps)
    assert [hole.net for hole in medal.holes] == [(3, 4), (3, 2), (5, 4)]
    assert result_text(medal) == "C and D win by 1 stroke with net 10"


def test_foursomes_play_off_half_the_pairs_handicaps():
    handicaps = [0, 1, 2, 2]
    match = played("two-ball", "4444", "5544", handicaps=handicaps)
    assert [ball.handicap for ball in match.competition.balls] == [0, 2]
    assert result_text(match) == "Match halved"
    medal = played("foursomes-medal", "4444", "5544", handicaps=handicaps)
    assert [ball.handicap for ball in medal.competition.balls] == [1, 2]
    assert result_text(medal) == "A and B win by 1 stroke with net 15"


def test_a_shared_ball_is_played_from_the_tee_set_of_whoever_drives():
    white, red = ((4, 4), (1, 2), 0, "white"), ((5, 5), (2, 1), 0, "red")
    entrants = [Entrant(*e) for e in [("A", *white), ("B", *red), ("C", *red), ("D", *white)]]
    balls = Competition(FORMATS["foursomes"], entrants).balls
    assert [ball.tees for ball in balls] == [("white", "red"), ("red", "white")]
    assert [ball.pars for ball in balls] == [(4, 5), (5, 4)]


def test_sunningdale_gives_a_stroke_only_while_two_down():
    standing = played("sunningdale", "334444", "445444")
    assert [hole.received[1] for hole in standing.holes] == [0, 0, 1, 1, 0, 0]
    assert result_text(standing) == "A wins 1 up"
    with pytest.raises(EntryError, match="without handicaps"):
        entered("sunningdale", [0, 3], 9)


def test_stableford():
    standing = played("stableford", "1234567", "4444446", handicaps=[0, 8])
    assert [hole.earned[0] for hole in standing.holes] == [5, 4, 3, 2, 1, 0, 0]
    assert [hole.earned[1] for hole in standing.holes] == [4, 3, 3, 3, 3, 3, 1]
    assert result_text(standing) == "B wins with 20 points"


def test_each_player_has_the_par_and_index_of_their_own_tee_set():
    entrants = [Entrant("A", (4, 4), (1, 2), 1, "white"), Entrant("B", (5, 4), (2, 1), 1, "red")]
    standing = Standing(Competition(FORMATS["stableford"], entrants), [[5, 5], [5, 5]])
    assert [hole.earned for hole in standing.holes] == [(2, 2), (1, 2)]


def test_skins_carry_over():
    standing = played("skins", "443544", "454344", "545455")
    assert [max(hole.earned) for hole in standing.holes] == [0, 0, 3, 1, 0, 0]
    assert result_text(standing) == "A wins with 3 skins; 2 skins not won"
    assert result_text(played("skins", "44", "44")).endswith("nobody wins a skin")
    unfinished = played("skins", "44", "44", holes=9)
    assert result_text(unfinished) == "2 skins carried over, and none won yet"


@pytest.mark.parametrize(
    ("format", "players"), [("match", 3), ("four-ball", 2), ("skins", 1), ("sunningdale", 4)]
)
def test_a_format_that_does_not_fit_says_what_would(format, players):
    with pytest.raises(EntryError, match=f"not {players}. With {players}, play medal"):
        entered(format, [0] * players, 9)


def test_formats_by_other_names():
    assert format_named("Two Ball medal").name == "foursomes-medal"
    assert format_named("two-ball-match").name == "foursomes"
    assert format_named("fourball_match").name == "four-ball"
    with pytest.raises(EntryError, match="Did you mean stableford"):
        format_named("stabelford")


def test_score_names():
    assert [score_name(score, 5) for score in (1, 2, 4, 7, 9)] == [
        "a hole in one", "an albatross", "a birdie", "a double bogey", "4 over par",
    ]  # fmt: skip
