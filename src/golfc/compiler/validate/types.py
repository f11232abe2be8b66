"""The type checker: names in expressions must exist, and like is compared with like."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from golfc.compiler.validate.findings import MOST_FAULTS
from golfc.compiler.validate.lookups import (
    declared_elsewhere,
    green_faults,
    hazard_faults,
    unknown_terrain,
)
from golfc.compiler.validate.names import near_miss, quoted, suggesting
from golfc.compiler.validate.scope import NameScope
from golfc.diagnostics import Fault, FieldPath
from golfc.model import (
    NAMED_FACTS,
    NUMBER_FACTS,
    Calculation,
    Comparison,
    Condition,
    Die,
    Expression,
    Has,
    Logic,
    Membership,
    Range,
)
from golfc.syntax.words import NUMBER_WORDS, OTHER_HOLES, OTHER_HOLES_HINT, OTHER_HOLES_MESSAGE

_MOST_SEARCHED = 100
_FACT_MEANS = {"tee": "the tee set", "lie": "where the ball lies", "club": "the club played"}
_TO_PAR = {"eagle": "par - 2", "birdie": "par - 1", "bogey": "par + 1", "double-bogey": "par + 2"}

# Dice, counters and facts, each with the place where it is named.
Mentions = list[tuple[str, FieldPath]]


class TypeChecker:
    """Reads expressions in one scope, gathering their faults and the names that they read."""

    def __init__(self, scope: NameScope) -> None:
        self.scope = scope
        self.faults: list[Fault] = []
        self.read: Mentions = []
        self.number_facts: tuple[str, ...] = NUMBER_FACTS
        self._faces: dict[str, Collection[str]] = {}

    @property
    def is_full(self) -> bool:
        return len(self.faults) >= MOST_FAULTS

    def number(self, expression: Expression, at: FieldPath) -> None:
        if isinstance(expression, int) or self.is_full:
            return
        if not isinstance(expression, str):
            for place, inner in enumerate(expression.of):
                self.number(inner, (*at, "of", place))
        elif self._is_named(expression):
            self._not_a_number(expression, at, "it cannot be used as a number")
        elif expression in self.scope.dice_and_counters or expression in self.number_facts:
            self.read.append((expression, at))
        else:
            self._unknown(self._unknown_name(expression, at))

    def condition(self, condition: Condition, at: FieldPath) -> None:
        if self.is_full:
            return
        match condition:
            case Comparison():
                self._compare(condition, [(condition.right, (*at, "right"))], at)
            case Membership():
                values = [(value, (*at, "values", i)) for i, value in enumerate(condition.values)]
                self._compare(condition, values, at)
            case Logic():
                for place, inner in enumerate(condition.of):
                    self.condition(inner, (*at, "of", place))
            case Has(test="has hazard", name=name) if (
                name in self.scope.counters and name not in self.scope.names.hazards
            ):
                message = f"`has` asks about a hazard, and `{name}` is a counter."
                hint, mended = f"Write `{name} > 0`.", f"{name} > 0"
                self.faults.append(Fault("unknown-hazard", message, at, hint, replacement=mended))
            case Has(test="has hazard"):
                self.faults += hazard_faults(self.scope.names, condition.name, (*at, "name"))
            case Has() if self.scope.on_board:
                message = "`has green` asks for a kind of green, and only dice games have those."
                hint = "On a board, list the rule on just those holes, or ask `hole is 3`."
                self.faults.append(Fault("wrong-kind-of-game", message, at, hint))
            case Has():
                self.faults += green_faults(self.scope.names, condition.name, (*at, "name"))

    def die(self, name: str, at: FieldPath) -> Die | None:
        """The die that an action names, if there is one whose faces can be trusted."""
        if name in self.scope.dice:
            return None if name in self.scope.doubtful else self.scope.dice[name].it
        if self.is_full or name in self.scope.doubtful:
            return None
        if name in self.scope.counters:
            hint = f"To change it, write `{name} counts as …`, or `spend {name}` to take 1."
            message = f"`{name}` is a counter, and a counter is never thrown."
            self.faults.append(Fault("not-a-die", message, at, hint, others=self._declared(name)))
            return None
        # Only `counts as` has a field called `die`, and it takes a counter as well.
        known = self.scope.dice_and_counters if at[-1] == "die" else self.scope.dice
        what = "die or counter" if len(known) > len(self.scope.dice) else "die"
        hint = self._declare(name)
        fault = Fault("unknown-die", f"There is no {what} called `{name}`.", at, hint)
        explained = declared_elsewhere(self.scope, fault, name)
        self._unknown(explained or self._suggest(fault, name, known))
        return None

    def counter(self, name: str, at: FieldPath) -> None:
        """Checks what is spent."""
        if self.is_full or name in self.scope.counters or name in self.scope.doubtful:
            return
        if name in self.scope.dice:
            message = f"`{name}` is a die, and only a counter can be spent."
            hint = "Declare one, as in `counter mulligans per round = 2`, and spend that."
            others = self._declared(name)
            self.faults.append(Fault("not-a-counter", message, at, hint, others=others))
            return
        example = "tokens" if name in (*NUMBER_FACTS, *NAMED_FACTS) else name
        hint = f"A new counter is declared like `counter {example} per round = 2`."
        fault = Fault("unknown-counter", f"There is no counter called `{name}`.", at, hint)
        explained = declared_elsewhere(self.scope, fault, name)
        self._unknown(explained or suggesting(fault, name, self.scope.counters, "The counters are"))

    def _declared(self, name: str) -> tuple[tuple[FieldPath, str], ...]:
        return (((*self.scope.dice_and_counters[name].at, "name"), "declared here"),)

    def value(self, subject: str, value: Expression | Range, at: FieldPath) -> None:
        """Checks one of the values of a named die, `tee`, `lie` or `club`."""
        values = self._values(subject)
        if values is None or self.is_full or (isinstance(value, str) and value in values):
            return
        if not isinstance(value, str):
            self._not_a_number(subject, at, "it is never a number", value)
        elif subject in self.scope.dice:
            self.faults.append(self._unknown_face(subject, value, values, at))
        else:
            self._unknown(self._unknown_value(subject, value, values, at))

    def _compare(
        self,
        test: Comparison | Membership,
        values: list[tuple[Expression | Range, FieldPath]],
        at: FieldPath,
    ) -> None:
        left, left_at = test.left, (*at, "left")
        if isinstance(left, str) and (left in self.scope.doubtful or self._is_named(left)):
            self._compare_named(left, test.test, values, left_at)
        elif isinstance(test, Comparison) and self._is_backwards(test):
            self.faults.append(self._backwards(test, at))
        else:
            before = len(self.faults)
            self.number(left, left_at)
            if isinstance(left, str) and not (
                left in self.scope.dice_and_counters or left in self.number_facts
            ):
                # With the left side unknown, there is no telling what the right should be.
                return
            if len(self.faults) == before:
                for value, value_at in values:
                    self._compare_number(left, value, value_at)

    def _compare_number(self, left: Expression, value: Expression | Range, at: FieldPath) -> None:
        if isinstance(value, Range):
            self.number(value.low, (*at, "low"))
            self.number(value.high, (*at, "high"))
            return
        before = len(self.faults)
        self.number(value, at)
        if len(self.faults) > before and isinstance(left, str) and isinstance(value, str):
            fault = self.faults[-1]
            if fault.code == "unknown-name" and not fault.replacement and not fault.others:
                hint = f"`{left}` is a number, so compare it with one, as in `{left} is 3`."
                if value in ("even", "odd"):
                    some = "2, 4, 6" if value == "even" else "1, 3, 5"
                    hint = f"List the {value} numbers that it can be, as in `{left} in ({some})`."
                self.faults[-1] = replace(fault, hint=hint)

    def _compare_named(
        self,
        left: str,
        test: str,
        values: list[tuple[Expression | Range, FieldPath]],
        at: FieldPath,
    ) -> None:
        if left in self.scope.doubtful:
            return
        if left not in self.scope.dice and (lack := self._lack(left, at)):
            self._unknown(lack)
            return
        self.read.append((left, at))
        if test[0] in "<>":
            self._not_a_number(left, at, f"`{test}` cannot compare it")
            return
        if test.startswith("is") and self._is_other_die(left, other := values[0][0]):
            self.read.append((str(other), values[0][1]))
            return
        numbers = [found for found in values if not isinstance(found[0], str)]
        # Numbers that are all wrong in the same way are one mistake.
        if not all(self._face_meant(left, value) for value, _ in numbers):
            del numbers[1:]
        for value, value_at in (*numbers, *(v for v in values if isinstance(v[0], str))):
            self.value(left, value, value_at)

    def _is_other_die(self, left: str, right: Expression | Range) -> bool:
        """Whether these are two named dice, as in `blue is yellow`."""
        if not (isinstance(right, str) and left in self.scope.dice and right in self.scope.dice):
            return False
        is_named = right in self.scope.doubtful or self._is_named(right)
        return is_named and right not in (self._values(left) or ())

    def _is_named(self, name: str) -> bool:
        if name in self.scope.dice:
            return name not in self.scope.doubtful and self.scope.dice[name].it.is_named
        return name in NAMED_FACTS

    def _values(self, subject: str) -> Collection[str] | None:
        scope = self.scope
        if subject in scope.dice:
            if subject not in self._faces:
                self._faces[subject] = dict.fromkeys(map(str, scope.dice[subject].it.faces))
            return self._faces[subject]
        return {"tee": scope.names.tee_sets, "lie": scope.lies, "club": scope.clubs}[subject]

    def _is_backwards(self, test: Comparison) -> bool:
        if not (isinstance(test.right, str) and self._is_named(test.right)):
            return False
        values = self._values(test.right) or ()
        return test.test[0] == "i" and isinstance(test.left, str) and test.left in values

    def _backwards(self, test: Comparison, at: FieldPath) -> Fault:
        mended = f"{test.right} {test.test} {test.left}"
        message = (
            f"`{test.right}` must go on the left of `{test.test}`, and its value on the right."
        )
        return Fault("wrong-way-round", message, at, f"Write `{mended}`.", replacement=mended)

    def _lack(self, fact: str, at: FieldPath) -> Fault | None:
        """The fault in asking about tee sets or clubs where there are none."""
        if fact == "tee" and self.scope.names.tee_sets == ():
            message = "`tee` is the tee set being played, but this course has no tee sets."
            hint = "Name them in the course, as in `tees white, red`. Or did you mean `lie is tee`?"
            return Fault("unknown-tee-set", message, at, hint)
        if fact == "club" and not self.scope.clubs:
            hint = "A game or rule declares them like `clubs driver, putter`."
            return Fault("unknown-club", "This game has no clubs to ask about.", at, hint)
        return None

    def _not_a_number(
        self, name: str, at: FieldPath, so: str, number: Expression | Range | None = None
    ) -> None:
        values, die = list(self._values(name) or ()), self.scope.dice.get(name)
        if die and (fault := _meant_as_numbers(values, (*die.at, "faces"))):
            self.faults.append(fault)
            return
        hint = f"Ask which it is, as in `{name} is {values[0] if values else 'NAME'}`"
        hint += f" or `{name} in ({values[0]}, {values[1]})`." if len(values) > 1 else "."
        message = f"The faces of the die `{name}` are names, so {so}."
        if not die:
            message = f"`{name}` is the name of {_FACT_MEANS[name]}, so {so}."
        elif isinstance(number, int) and 1 <= number <= len(die.it.faces):
            hint = f"Its faces are {quoted(values)}. Number {number} in the die's list is "
            hint += f"`{die.it.faces[number - 1]}`."
        elif len(values) > 2:
            hint += f" Its faces are {quoted(values)}."
        meant = self._face_meant(name, number)
        hint = f"Did you mean `{meant}`?" if meant else hint
        self.faults.append(Fault("not-a-number", message, at, hint, replacement=meant))

    def _face_meant(self, name: str, value: Expression | Range | None) -> str | None:
        """The one face with this number in its name or label: `yards-250`, for `250`."""
        if isinstance(value, Calculation) and value.op == "-" and isinstance(value.of[1], str):
            # `250-yards` is read as a subtraction.
            value = value.of[0]
        if name not in self.scope.dice or not isinstance(value, int):
            return None
        die = self.scope.dice[name].it
        labels = {each.face: each.label.lower() for each in die.labels}
        spellings = {str(value), *(NUMBER_WORDS[value : value + 1] if value >= 0 else ())}
        faces = [
            face
            for face in islice(self._values(name) or (), _MOST_SEARCHED)
            if spellings & {*re.findall(r"[0-9]+|[a-z]+", f"{face} {labels.get(face, '')}"[:200])}
        ]
        return faces[0] if len(faces) == 1 else None

    def _unknown_face(self, die: str, face: str, faces: Collection[str], at: FieldPath) -> Fault:
        fault = Fault("unknown-face", f"The die `{die}` has no face called `{face}`.", at)
        if face in self.scope.dice:
            hint = f"Only two named dice can be compared, and `{face}` is a number."
            if self._is_named(face):
                hint = f"Another die can stand only after `is`, as in `{die} is {face}`."
            return replace(fault, hint=f"{hint} Its faces are {quoted(faces)}.")
        if owners := [name for name, other in self.scope.dice.items() if face in other.it.faces]:
            hint = f"`{face}` is a face of {quoted(owners)}. Those of `{die}` are {quoted(faces)}."
            return replace(fault, hint=hint)
        return suggesting(fault, face, faces, "Its faces are")

    def _unknown_value(self, fact: str, name: str, known: Collection[str], at: FieldPath) -> Fault:
        if fact == "tee":
            fault = Fault("unknown-tee-set", f"This course has no tee set called `{name}`.", at)
            return suggesting(fault, name, known, "Its tee sets are")
        if fact == "club":
            fault = Fault("unknown-club", f"There is no club called `{name}`.", at)
            return suggesting(fault, name, known, "The clubs are")
        if self.scope.on_board:
            return unknown_terrain(self.scope, name, at)
        fault = Fault("unknown-lie", f"There is no lie called `{name}`.", at)
        return suggesting(fault, name, known, "The lies are")

    def _unknown_name(self, name: str, at: FieldPath) -> Fault:
        known = dict.fromkeys((*self.scope.dice_and_counters, *self.number_facts, *NAMED_FACTS))
        what = "die, counter or fact" if self.scope.counters else "die or fact"
        fault = Fault("unknown-name", f"There is no {what} called `{name}`.", at)
        if spaced := _as_subtraction(name, known):
            hint = f"A hyphen joins words into one name. To subtract, use spaces: `{spaced}`."
            return replace(fault, hint=hint, replacement=spaced)
        if name in _TO_PAR and "score" in self.number_facts:
            return replace(fault, hint=f"Write `{_TO_PAR[name]}`.", replacement=_TO_PAR[name])
        if name in ("score", *_TO_PAR) or re.fullmatch(OTHER_HOLES, name):
            if self.scope.on_board:
                return replace(fault, hint="On a board, no line can read a score.")
            return replace(fault, hint=f"{OTHER_HOLES_MESSAGE} {OTHER_HOLES_HINT}")
        for die, declared in self.scope.dice.items():
            if name in declared.it.faces:
                hint = f"A number is needed here, and `{name}` is a face of the die `{die}`. "
                hint += f"A condition asks for it with `{die} is {name}`."
                return replace(fault, hint=hint)
        if name in ("left", "right") and at[-1] == "turning":
            turns = "-1" if name == "left" else "1"
            hint = f"A turn is a number of directions clockwise. One to the {name} is `{turns}`."
            return replace(fault, hint=hint, replacement=turns)
        if name in NUMBER_WORDS:
            digits = str(NUMBER_WORDS.index(name))
            hint = f"This is a number, so it goes in figures. Write `{digits}`."
            return replace(fault, hint=hint, replacement=digits)
        if at[-1] != "left":
            known = {each: None for each in known if not self._is_named(each)}
        fault = replace(fault, hint=self._declare(name))
        return declared_elsewhere(self.scope, fault, name) or self._suggest(fault, name, known)

    def _suggest(self, fault: Fault, name: str, known: Collection[str]) -> Fault:
        if near_miss(name, known):
            return suggesting(fault, name, known, "")
        own = [each for each in known if each in self.scope.counters]
        intro = "The dice and counters are" if own else "The dice are"
        return suggesting(fault, name, [*self.scope.dice, *own], intro)

    def _declare(self, name: str) -> str:
        if die := re.fullmatch("(d[0-9]+)(-[0-9]+)?", name):
            return f"To throw a {die[1]}, give it a name first, as in `die luck = {die[1]}`."
        if name == "again":
            return "`rethrow red` throws one die again, and `retake` plays the whole stroke again."
        if name in (*NUMBER_FACTS, *NAMED_FACTS):
            return f"`{name}` is a fact, which no line can change."
        return f"A new die is declared like `die {name} = 1..6`."

    def _unknown(self, fault: Fault) -> None:
        if fault.replacement or not self.scope.incomplete:
            self.faults.append(fault)


def _meant_as_numbers(faces: list[str], at: FieldPath) -> Fault | None:
    """The fault in a die that is used as a number, and whose only face is a name like `d6-1`."""
    found = re.fullmatch("d(-?)([0-9]{1,3})(?:-([0-9]{1,3}))?", faces[0])
    if len(faces) > 1 or not found:
        return None
    message = f"`{faces[0]}` is read as the name of a face"
    if not found[3]:
        hint = "Declare each die by itself, as in `die a, b = d6`, or add them with `2d6`."
        meant = f"d{found[2]}" if found[1] else None
        hint = f"Write `{meant}`." if meant else hint
        return Fault("not-a-number", f"{message}, not as a die.", at, hint, replacement=meant)
    meant = f"{1 - int(found[3])}..{int(found[2]) - int(found[3])}"
    message += ": the faces of a die cannot be worked out with a sum."
    hint = f"Give its lowest and highest faces. Write `{meant}`."
    return Fault("not-a-number", message, at, hint, replacement=meant)


def _as_subtraction(name: str, known: Collection[str]) -> str | None:
    """`par - 1` for `par-1`, if that is made of numbers and known names."""
    terms: list[str] = []
    pieces: list[str] = []
    for piece in name.split("-", 20):
        pieces.append(piece)
        if (term := "-".join(pieces)) in known or term.isdecimal():
            terms.append(term)
            pieces.clear()
    return " - ".join(terms) if len(terms) > 1 and not pieces else None
