"""The commented files that `golfc new` writes."""

import re
import shlex

from golfc import shipped
from golfc.files import stem_of
from golfc.syntax.writer import quoted

_TITLE = '"My Course"'


def starter(kind: str, title: str | None, file: str | None) -> str:
    """The starter, with the course's title and with the commands to try naming its file."""
    text = (shipped.LIBRARY / "starters" / f"{kind}.golf").read_text(encoding="utf-8")
    name = file if file and file.isprintable() else "my-course.golf"
    title = (title or "").strip() or title_from(file or "")
    fills = {"FILE": shlex.quote(name), _TITLE: quoted(title) if title else _TITLE}
    return re.sub("|".join(fills), lambda found: fills[found[0]], text)


def title_from(file: str) -> str:
    """`Larch Hill` for larch-hill.golf."""
    said = re.sub(r"[-_\s]+", " ", stem_of(file)).split()
    return " ".join(word[0].upper() + word[1:] for word in said)
