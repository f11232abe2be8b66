"""Opening a course: from its text to a course that is compiled and proved sound."""

from golfc.check.examine import OpenCourse, examine, require_course
from golfc.diagnostics import Source
from golfc.files import NO_FILES, Files


def open_source(source: Source, files: Files = NO_FILES, *, warnings: bool = False) -> OpenCourse:
    """Raises GolfError for a text with errors, and for a library."""
    return require_course(examine(source, files, warnings=warnings))
