"""Turns .golf text, JSON or YAML into a course, and says what is wrong with it."""

import re
from dataclasses import replace

from golfc.compiler.result import Compiled
from golfc.compiler.source_map import SourceMap
from golfc.diagnostics import Source
from golfc.files import COURSE_SUFFIXES, NO_FILES, Files, suffix_of

__all__ = ["Compiled", "SourceMap", "compile_source", "is_compiled_file"]

# No .golf file starts with a brace, a YAML marker or `key:`.
_DATA = re.compile(r"(?:\s|#[^\n]*)*+(?:\{|---|%YAML|(?!course|use|rule:|game:)[$a-z_]+:\s)")


def compile_source(source: Source, files: Files = NO_FILES) -> Compiled:
    """Never raises for bad input. Libraries are read from `files`, relative to `source.name`."""
    if is_compiled_file(source):
        from golfc.compiler.compiled_file import read_compiled

        return replace(read_compiled(source), files=files)
    from golfc.budget import without_collecting
    from golfc.compiler.assemble import assemble
    from golfc.compiler.definitions import gather

    with without_collecting():
        return replace(assemble(gather(source, files)), files=files)


def is_compiled_file(source: Source) -> bool:
    suffix = suffix_of(source.name)
    if suffix in COURSE_SUFFIXES:
        return suffix != ".golf"
    return _DATA.match(source.text) is not None
