"""Charts: the game's `from` lines told once, and each house rule's told apart from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from golfc.describe.chart_text import ChartText, Row, places_words
from golfc.describe.grouping import grouped
from golfc.describe.in_force import HouseRule, InForce, as_seen_by
from golfc.describe.resolved import (
    Entries,
    Known,
    actions_of,
    always_closes,
    as_written,
    lies_reached,
    lines_of,
    names_read,
    shift_of,
    simplified,
)
from golfc.describe.tabulation import (
    Situation,
    Steps,
    Table,
    Tabulator,
    faces_in_order,
    turns_off_faces,
)
from golfc.describe.wording import spoken
from golfc.english import listed
from golfc.model import dice_named
from golfc.rules.dice import Face
from golfc.rules.written import WrittenBlock, WrittenLayer, WrittenLine

# With more different pars than this, the charts name par instead.
_MOST_PARS = 4
_AFTER = "After each hole"


@dataclass(frozen=True)
class _Chart:
    lies: tuple[str, ...]
    # Empty where par makes no difference.
    pars: tuple[int, ...]
    steps: Steps


def blocks_in(layers: Sequence[WrittenLayer], trigger: str, *places: str) -> list[WrittenBlock]:
    places = (*places, "any")
    return [block for layer in layers for block in layer.blocks_for(trigger, places)]


def lies_of_dice_game(in_force: InForce) -> list[str]:
    """From the tee to the green."""
    readers = [
        ([r.written], in_force.reader(r)[0]) for r in (*in_force.golfers, *in_force.house_rules)
    ]
    readers.insert(0, (in_force.game, in_force.reader()[0]))
    lies = ["tee"]
    for lie in lies:
        for layers, known in readers:
            entries = as_written(blocks_in(layers, "from", lie), in_force.live)
            onward = lies_reached(simplified(entries, known.given({"lie": lie})))
            lies += [each for each in onward if each not in lies]
    return sorted(lies, key=lambda lie: lie == "green")


class Charts:
    """`told` gathers all the lines that have been put into words."""

    def __init__(self, in_force: InForce, lies: Sequence[str]) -> None:
        self.in_force, self.lies = in_force, lies
        self.known, self.words = in_force.reader()
        clubs = [club for rules in in_force.holes.values() for club in rules.clubs]
        clubs += [club for golfer in in_force.golfers for club in golfer.layer.clubs]
        self.clubs: tuple[str | None, ...] = (*dict.fromkeys(clubs),) or (None,)
        self.told: list[Entries] = []
        self._played = {
            situation: self._game_lines(situation, self.known)
            for situation in product(lies, self.clubs)
            if not self._is_barred(situation)
        }
        self._charts = [chart for lies in self._alike() for chart in self._by_par(lies)]
        self._follow_ups: dict[Steps, str | None] = {}

    def game(self) -> list[Row]:
        """A follow-up is numbered after all the charts that may lead to it."""
        drawn = [self._drawn(chart) for chart in self._charts]
        while (done := len(drawn) - len(self._charts)) < len(self._follow_ups):
            steps, lie = list(self._follow_ups.items())[done]
            rows = self._text(lie).rows(steps)
            drawn.append({"title": "Only when sent here", "where": "", "rows": rows})
        after = simplified(as_written(blocks_in(self.in_force.game, "after", "hole")), self.known)
        if after:
            self.told.append(after)
            drawn.append({"title": _AFTER, "where": "", "rows": self._text(None).rows(after)})
        return [{**chart, "number": number} for number, chart in enumerate(drawn, 1)]

    @cached_property
    def visible(self) -> set[WrittenLine]:
        """The game's lines that a reader sees for what they are, and not only by their results."""
        steps = [step for chart in self._charts for step in chart.steps]
        lines = lines_of(tuple(step for step in steps if not isinstance(step, Table)))
        shifted = {step.shifts[0] for step in steps if isinstance(step, Table) and step.shifts}
        every = lines_of(as_written(block for w in self.in_force.game for block in w.blocks))
        lines += [line for line in every if shifted.intersection(dice_named(*line.actions))]
        return {line.written for line in lines}

    def number_for(self, lie: str, par: int | None) -> int | None:
        """Of the chart to read first."""
        fits = (lie in c.lies and (not c.pars or par in c.pars) for c in self._charts)
        return next((number for number, fit in enumerate(fits, 1) if fit), None)

    def bag(self) -> list[tuple[str, str]]:
        """Where each club may be played from, if that is not anywhere for all of them."""
        if len(self._played) == len(self.lies) * len(self.clubs) or self.clubs == (None,):
            return []
        places = grouped(
            (self._places([lie for lie in self.lies if (lie, club) in self._played]), club)
            for club in self.clubs
        )
        return [
            (spoken(listed(clubs), capital=True), f"From {where}")
            for where, clubs in places.items()
        ]

    def stuck(self) -> list[str]:
        """The lies from which no club may be played."""
        return [lie for lie in self.lies if all((lie, c) not in self._played for c in self.clubs)]

    def of_rule(self, rule: HouseRule) -> list[Row]:
        """Its lines for each set of lies, and then those for after a hole."""
        known, words = self.in_force.reader(rule)
        parts = grouped((self._rule_lines(rule, known, "from", lie), lie) for lie in self.lies)
        drawn = [
            (f"From {self._places(lies)}", lines, lies[0] if len(lies) == 1 else None)
            for lines, lies in parts.items()
        ]
        drawn.append((_AFTER, self._rule_lines(rule, known, "after", "hole"), None))
        self.told += [lines for _, lines, _ in drawn]
        return [
            {"title": title, "rows": ChartText(words, lie).rows(lines)}
            for title, lines, lie in drawn
            if lines
        ]

    def _rule_lines(self, rule: HouseRule, known: Known, trigger: str, place: str) -> Entries:
        """With the holes' facts filled in, if that leaves the same lines on all of them."""
        entries = as_written(blocks_in([rule.written], trigger, place), self.in_force.live)
        lie = {"lie": place if trigger == "from" else None}
        if not entries:
            return ()
        holes = {as_seen_by(rule.written, rules): rules for rules in rule.holes.values()}
        versions = {
            simplified(entries, self.in_force.known_on([rules], known.dice).given(lie))
            for rules in holes.values()
        }
        return versions.pop() if len(versions) == 1 else simplified(entries, known.given(lie))

    def _game_lines(self, situation: Situation, known: Known) -> Entries:
        lie, club = situation
        entries = as_written(blocks_in(self.in_force.game, "from", lie))
        return simplified(entries, known.given({"lie": lie, "club": club}))

    def _is_barred(self, situation: Situation) -> bool:
        """Whether the game rules the club out, and no house rule might let it be played."""
        lie, club = situation
        lines = self._game_lines(situation, self.known)
        if not always_closes(lines) or lines_of(lines)[-1].actions[-1].do != "forbidden":
            return False
        entries = as_written(blocks_in(self.in_force.everyones, "from", lie))
        every = lines_of(simplified(entries, self.known.given({"lie": lie, "club": club})))
        return all(line.actions[-1].do == "forbidden" for line in every if line.closes)

    def _alike(self) -> list[tuple[str, ...]]:
        """Lies share a chart if their reading ends in the same block."""
        by_lie = grouped(
            (lie, lines_of(lines)) for (lie, _), lines in self._played.items() if lines
        )
        ends = {lie: max(clubs, key=len)[-1].written for lie, clubs in by_lie.items()}
        # Blocks that each ask for a club count as one.
        keys = ((w.block.places if w.block.when else w.at[:-2], lie) for lie, w in ends.items())
        return [tuple(lies) for lies in grouped(keys).values()]

    def _by_par(self, lies: tuple[str, ...]) -> Iterator[_Chart]:
        situations = [situation for situation in self._played if situation[0] in lies]
        pars = sorted({rules.par or 0 for rules in self.in_force.holes.values()})
        entries = self._shared_lines(situations, self.known)
        if "par" not in names_read(entries, self.known) or len(pars) > _MOST_PARS or 0 in pars:
            yield _Chart(lies, (), self._steps(entries, situations))
            return
        versions = grouped(
            (self._shared_lines(situations, self.known.given({"par": par})), par) for par in pars
        )
        for entries, alike in versions.items():
            yield _Chart(
                lies, tuple(alike) if len(versions) > 1 else (), self._steps(entries, situations)
            )

    def _shared_lines(self, situations: Sequence[Situation], known: Known) -> Entries:
        """The lines that some of them come to, asking about the lie and club where they differ."""
        lies, clubs = (list(dict.fromkeys(names)) for names in zip(*situations, strict=True))
        live = {line.written for s in situations for line in lines_of(self._game_lines(s, known))}
        entries = as_written(blocks_in(self.in_force.game, "from", *map(str, lies)), live, lies)
        same = {name: each[0] for name, each in (("lie", lies), ("club", clubs)) if not each[1:]}
        return simplified(
            entries,
            known.given(same),
            must_close=not self.in_force.everyones[: -len(self.in_force.game)],
        )

    def _steps(self, entries: Entries, situations: Sequence[Situation]) -> Steps:
        self.told.append(entries)
        later = self._read_later(entries)
        hidden = later if self.in_force.survey.has_choices else ()
        # No table holds a choice or a hidden die, so in one it never matters when a die is thrown.
        known = replace(self.known, telling=frozenset())
        steps = Tabulator(known, self._faces, later, hidden).steps(entries, situations)
        applied, lines = self.in_force.applied, lines_of(entries)
        if applied is None or any(line.may or line.unless for line in lines):
            return steps
        # A line that rules a club out does its work without ever applying.
        idle = [x for x in lines if x.written not in applied and x.actions[-1].do != "forbidden"]
        idle = [x for x in idle if self.known.telling.isdisjoint(names_read((x,), known))]
        return tuple(step for step in steps if not any(step is line for line in idle))

    def _read_later(self, entries: Entries) -> set[str]:
        """The dice and counters whose values may matter once these lines have closed."""
        layers, dice = self.in_force.everyones, self.known.dice
        later = {counter.name for w in layers for counter in w.layer.counters}
        lasting = {d.name for w in layers for d in w.layer.dice if d.per_hole or d.per_round}
        if self.in_force.course.on_board or any(a.do == "retake" for a in actions_of(entries)):
            flight = [b for w in layers for b in w.blocks if b.block.trigger != "from"]
            return later | lasting | set(names_read(as_written(flight), self.known)) & set(dice)
        lies = lies_reached(entries)
        for lie in lies:
            onward = as_written(blocks_in(layers, "from", lie))
            later |= lasting.intersection(names_read(onward, self.known))
            lies += [each for each in lies_reached(onward) if each not in lies]
        return later

    @cached_property
    def _faces(self) -> dict[str, list[Face]]:
        """What each die may show when the chart is reached, for those of which that is known."""
        in_force, variants = self.in_force, self.in_force.variants()
        faces = {name: faces_in_order(dice) for name, dice in variants.items()}
        own = dict(faces)
        for layer in in_force.everyones:
            for turn in turns_off_faces(lines_of(as_written(layer.blocks)), own):
                is_kept = any(die.per_hole for die in variants.get(turn.die, ()))
                if turn.die not in faces or (layer in in_force.game and not is_kept):
                    continue
                if is_kept or (shift := shift_of(turn)) is None:
                    del faces[turn.die]
                else:
                    shown = faces[turn.die]
                    faces[turn.die] = sorted({*shown, *(int(face) + shift for face in shown)})
        return faces

    def _text(self, lie: str | None) -> ChartText:
        def number_of(steps: Steps) -> int:
            self._follow_ups.setdefault(steps, lie)
            return len(self._charts) + list(self._follow_ups).index(steps) + 1

        return ChartText(self.words, lie, number_of)

    def _drawn(self, chart: _Chart) -> Row:
        return {
            "title": f"From {self._places(chart.lies)}",
            "where": f"Par {listed(chart.pars, 'or')}" if chart.pars else "",
            "rows": self._text(None if chart.lies[1:] else chart.lies[0]).rows(chart.steps),
        }

    def _places(self, lies: Sequence[str]) -> str:
        return places_words(lies, [lie for lie in self.lies if lie not in lies])
