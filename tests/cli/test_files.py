import os

import pytest

from golfc import limits

COURSE = """# Café
course "Zoë’s" {
  game golf-dice
  hazards water, bunker
  hole 1 "Gate" { par 4; yards 372 }
}
"""

SAVED = {
    "utf-8 with a mark": COURSE.encode("utf-8-sig"),
    "utf-16": COURSE.encode("utf-16"),
    "utf-16 le, no mark": COURSE.encode("utf-16-le"),
    "utf-16 be, no mark": COURSE.encode("utf-16-be"),
    "utf-32": COURSE.encode("utf-32"),
    "windows-1252 and crlf": COURSE.replace("\n", "\r\n").encode("cp1252"),
    "cr": COURSE.replace("\n", "\r").encode(),
    "tabs": COURSE.replace(" ", "\t").encode(),
    "non-breaking spaces": COURSE.replace(" ", "\xa0").encode(),
    "curly quotes": COURSE.replace(' "', " “").replace('" ', "” ").encode(),
    "capitals": COURSE.replace("game golf-dice", "GAME Golf_Dice").replace("par", "Par").encode(),
    "no final newline": COURSE.rstrip().encode(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_the_same(golfc, tmp_path, data):
    (path := tmp_path / "course.golf").write_bytes(data)
    clean = golfc("compile", "-", input=COURSE).stdout
    assert '"Gate"' in clean
    assert golfc("compile", path).stdout == clean


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a plain text file"),
        (b"PK\x03\x04\x14\0\x06\0\x08\0" + bytes(range(256)), "not a plain text file"),
        (b"{\\rtf1\\ansi course}", "not a plain text file"),
        (b"#" * (limits.FILE_BYTES + 1), "limit of 2 MB"),
    ],
    ids=["empty", "picture", "zip", "rich text", "too large"],
)
def test_a_file_that_is_no_course(golfc, tmp_path, data, words):
    (path := tmp_path / "course.golf").write_bytes(data)
    result = golfc("analyze", path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr
    assert "course.golf" in result.stderr


def test_a_file_at_the_size_limit_works(golfc, tmp_path):
    (path := tmp_path / "course.golf").write_bytes(COURSE.encode().ljust(limits.FILE_BYTES, b"#"))
    assert golfc("check", path).exit_code == 0


def test_a_folder_a_pipe_and_a_missing_file(golfc, tmp_path):
    (tmp_path / "links.golf").touch()
    assert "is a folder" in golfc("analyze", tmp_path).stderr
    assert f"Did you mean {tmp_path / 'links.golf'}?" in golfc("analyze", tmp_path / "links").stderr
    assert "Did you mean old-course?" in golfc("analyze", "oldcourse").stderr
    assert "That is a game" in golfc("analyze", "two-dice-golf").stderr
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.golf")
        assert "not a regular file" in golfc("analyze", tmp_path / "pipe.golf").stderr
