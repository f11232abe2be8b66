"""What each terrain on a board does to a ball that flies over it or lands on it, in English."""

import re
from collections.abc import Iterator

from golfc.describe.chart_text import SETTLING, ChartText, Row
from golfc.describe.charts import blocks_in
from golfc.describe.grouping import grouped
from golfc.describe.in_force import HouseRule, InForce
from golfc.describe.resolved import Entries, always_closes, as_written, lines_of, simplified
from golfc.describe.wording import capitalised, spoken
from golfc.model import FLIGHT, GREEN_CHARACTER, OUTSIDE
from golfc.rules.board import BoardRules

BALL = "ball"
_OFF_MAP = "off the map"
_NAMES = {BALL: "another ball", "green": "your green", "other-green": "another green"}
_NO_REST = ("forbidden", "drop back", "replay", "hole out")

# The lines that each house rule, and then the game, has for a place.
_Layered = tuple[tuple[HouseRule | None, Entries], ...]


class Ground:
    """`told` gathers all the lines that have been put into words."""

    def __init__(self, in_force: InForce) -> None:
        self.in_force, self.told = in_force, list[Entries]()
        rules = (*in_force.golfers, *in_force.house_rules, None)
        self._readers = {rule: in_force.reader(rule) for rule in rules}
        holes = {(r.hole.green, *r.terrains.values()): r for r in in_force.holes.values()}
        found = {name for rules in holes.values() for name in _terrains_on(BoardRules(rules))}
        declared = dict.fromkeys(name for rules in holes.values() for name in rules.terrains)
        self.terrains = [t for t in ("tee", *declared, "other-green", "green") if t in found]
        self.has_edge = OUTSIDE not in declared and any(
            self._lines(trigger, OUTSIDE, edge=True) for trigger in FLIGHT
        )
        # The terrains where a ball can come to rest, and so be played from.
        self.lies = [t for t in self.terrains if t == "tee" or self._may_hold_ball(t)]

    def rows(self) -> list[Row]:
        """Terrains that play alike share a row. There are none if no terrain does anything."""
        effects = {
            _NAMES.get(terrain) or spoken(terrain): tuple(self._lines(t, terrain) for t in FLIGHT)
            for terrain in self.terrains
        }
        if self.has_edge:
            effects[_OFF_MAP] = tuple(self._lines(t, OUTSIDE, edge=True) for t in FLIGHT)
        effects.update(self._other_balls())
        if not any(any(lines) for lines in effects.values()):
            return []
        said = {name: [self._said(layered) for layered in both] for name, both in effects.items()}
        if self.has_edge:
            said[_OFF_MAP][1] = _never_at_rest(said[_OFF_MAP][1])
        first = [_shared_start([both[i] for both in said.values()]) for i in range(len(FLIGHT))]
        rows: list[Row] = []
        for name, (over, onto) in sorted(said.items(), key=lambda row: any(row[1])):
            if same := [row for row in rows if (row["over"], row["onto"]) == (over, onto)]:
                same[0]["name"] += f", {name}"
            else:
                rows.append({"name": capitalised(name), "over": over, "onto": onto})
        shared = {"name": "Anywhere, first", "over": first[0], "onto": first[1]}
        return [shared] * any(first) + rows

    def _other_balls(self) -> Iterator[tuple[str, tuple[_Layered, ...]]]:
        """A square with a ball on it has its terrain's lines too."""
        if self.in_force.survey.balls_meet:
            under = grouped(
                (tuple(self._lines(t, lie, BALL) for t in FLIGHT), lie) for lie in self.lies
            )
            usual = max(under, key=lambda lines: len(under[lines]))
            for lines, lies in under.items():
                on = (
                    ""
                    if lines == usual
                    else f" on {' or '.join(_NAMES.get(t) or spoken(t) for t in lies)}"
                )
                yield _NAMES[BALL] + on, lines

    def _lines(self, trigger: str, *places: str, edge: bool = False) -> _Layered:
        found = []
        for rule, (known, _) in self._readers.items():
            blocks = blocks_in([rule.written] if rule else self.in_force.game, trigger, *places)
            named = [block for block in blocks if not edge or OUTSIDE in block.block.places]
            if entries := simplified(as_written(named), known):
                found.append((rule, entries))
            if always_closes(entries) and self._is_for_all(rule):
                break
        return tuple(found)

    def _is_for_all(self, rule: HouseRule | None) -> bool:
        return rule is None or (bool(rule.mark) and self.in_force.is_everywhere(rule))

    def _may_hold_ball(self, terrain: str) -> bool:
        layered = self._lines("onto", terrain)
        if not layered or not always_closes(layered[-1][1]) or not self._is_for_all(layered[-1][0]):
            return True
        lines = [line for _, entries in layered for line in lines_of(entries) if line.closes]
        return any(line.actions[-1].do not in (*_NO_REST, "retake") for line in lines)

    def _said(self, layered: _Layered) -> list[Row]:
        """Each layer's lines, under the mark or golfer that they are only for."""
        said: list[Row] = []
        for rule, entries in layered:
            self.told.append(entries)
            only = ""
            if rule and not self._is_for_all(rule):
                only = rule.mark or spoken(rule.layer.name, capital=True)
            rows = ChartText(self._readers[rule][1]).rows(entries)
            if said and said[-1]["rows"][-1]["closes"] and rows[0].get("when") == "":
                rows[0]["when"] = "Otherwise"
            said.append({"only": only, "rows": rows})
        return said


def _never_at_rest(layers: list[Row]) -> list[Row]:
    """Off the map, a ball that would be left to lie there may not go there."""
    for row in (row for layer in layers for row in layer["rows"]):
        if "then" in row:
            row["then"] = capitalised(re.sub(r"(?i)play on$", "not allowed", row["then"]))
    last = layers[-1]["rows"][-1] if layers and not layers[-1]["only"] else {}
    if (
        last.get("closes")
        and last["when"] in ("", "Otherwise")
        and not (last["may"] or last["inside"])
    ):
        return layers
    row = {"when": "Otherwise" * bool(last.get("closes")), "then": "Not allowed", **SETTLING}
    return [*layers, {"only": "", "rows": [row]}]


def _shared_start(cells: list[list[Row]]) -> list[Row]:
    """Takes out of all the cells a choice that they all begin with, to be told once."""
    if not all(cells) or any("did not do line" in str(cell) for cell in cells):
        return []
    only, row = cells[0][0]["only"], cells[0][0]["rows"][0]
    if not row.get("may") or any((c[0]["only"], c[0]["rows"][0]) != (only, row) for c in cells):
        return []
    for cell in cells:
        del cell[0]["rows"][0]
        if not cell[0]["rows"]:
            del cell[0]
    return [{"only": only, "rows": [row]}]


def _terrains_on(board: BoardRules) -> set[str]:
    """Those that the map really has."""
    squares = "".join(board.board.rows)
    found = {board.legend[character] for character in set(squares)}
    if squares.count(GREEN_CHARACTER) + len(board.board.greens) == len(board.green):
        found.remove("other-green")
    return {*found, "green"}
