"""What the importer has to say for itself: what it took, left out, assumed and doubts."""

from dataclasses import dataclass, field, replace

from golfc.diagnostics import Diagnostic


@dataclass
class Notes:
    # Each is a part of the card, and what it was taken for or why it was left out.
    taken: list[tuple[str, str]] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)

    def take(self, what: object, meaning: str) -> None:
        self.taken.append((str(what), meaning))

    def leave(self, what: object, reason: str) -> None:
        self.left_out.append((str(what), reason))

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumed:
            self.assumed.append(sentence)

    def warn(self, diagnostic: Diagnostic) -> None:
        self.warnings.append(replace(diagnostic, severity="warning"))
