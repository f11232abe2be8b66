"""What compiling gives: a course, what is wrong with it, and where each part was written."""

from dataclasses import dataclass, field

from golfc.compiler.source_map import SourceMap
from golfc.diagnostics import Diagnostic, Source
from golfc.files import NO_FILES, Files
from golfc.model import Course


@dataclass
class Compiled:
    source: Source
    diagnostics: list[Diagnostic]
    source_map: SourceMap
    # None for a library, or when too little could be read. It may be there despite errors.
    course: Course | None = None
    # The numbers of the holes that no error touches, whose rules are safe to run.
    sound_holes: frozenset[int] = frozenset()
    # No statement, game or rule was lost on the way, so what the course lacks was never written.
    is_whole: bool = False
    # The libraries that it uses, found or not.
    used_files: list[str] = field(default_factory=list)
    # Where they were looked for.
    files: Files = NO_FILES
    # For a library: each well-formed game as a course with no holes, and its rules' names.
    library_games: list[tuple[Course, SourceMap]] = field(default_factory=list)
    # All its games, with those that only serve as a base for another.
    library_game_names: list[str] = field(default_factory=list)
    library_rules: list[str] = field(default_factory=list)
