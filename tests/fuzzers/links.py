"""The fuzzer of the page's own code: share links, and the merging of two changes to a text."""

import json
import re
import zlib
from base64 import urlsafe_b64encode

from tests.fuzzers import courses
from tests.fuzzers.sample import ODD_WORDS
from tests.studio.calls import CAN_CALL, call

BATCH = 100
PATHS = [
    "a.golf",
    "é/B.GOLF",
    "../a.golf",
    "/a.golf",
    "a\\..\\..\\b.golf",
    "a.txt",
    "__proto__",
    "",
]
VALUES = ["", "course", None, 5, [], {}, ["a.golf"], *PATHS]


def _damaged(link, rng):
    at = rng.randrange(len(link))
    scrap = rng.choice(["", "A", "%20", " ", "=", ".", ")", "é"])
    return link[:at] + scrap + link[at + rng.choice([0, 1, 1, len(link)]) :]


def _misshapen(rng):
    files = {path: rng.choice(VALUES[:2] * 5 + VALUES) for path in rng.sample(PATHS[:4] * 2, 2)}
    data = {"path": rng.choice([*files, *VALUES]), "files": rng.choice([files] * 9 + VALUES)}
    packed = zlib.compress(json.dumps(rng.choice([data] * 30 + VALUES)).encode())
    return "1" + urlsafe_b64encode(packed).decode().rstrip("=")


def _two_changes(rng):
    """A text, two versions that each change a different line, and the one with both changes."""
    lines = [f"{at} {rng.choice(ODD_WORDS)}\n" for at in range(rng.randint(2, 5))]
    mine, theirs, both = [*lines], [*lines], [*lines]
    for version, at in zip((mine, theirs), rng.sample(range(len(lines)), 2), strict=True):
        old = lines[at]
        version[at] = both[at] = rng.choice(["", f"{old[:-1]}😁\n", f"#{old}", f"{old}new {at}\n"])
    return ["".join(version) for version in (lines, mine, theirs, both)]


def links(sample):
    """A hundred each of whole, damaged and misshapen links, and of merges. It needs Node."""
    if not CAN_CALL:
        return "skipped"
    rng = sample.rng
    files = [
        {"a.golf": courses.built_in_course(rng), "é/B.GOLF": rng.choice([*ODD_WORDS, "\ud800\r\0"])}
        for _ in range(BATCH)
    ]
    shared = [{"path": "a.golf", "files": each} for each in files]
    changes = [_two_changes(rng) for _ in range(BATCH)]
    answers = call([*(["packed", s] for s in shared), *(["merged", *c[:3]] for c in changes)])
    for (*given, both), answer in zip(changes, answers[BATCH:], strict=True):
        assert answer["result"] in (None, both), (given, answer)
    whole = [answer["result"] for answer in answers[:BATCH]]
    tried = [*whole, *(_damaged(link, rng) for link in whole), *(_misshapen(rng) for _ in whole)]
    sample.write(".txt", "\n".join(tried))
    answers = call([["unpacked", link] for link in tried])
    assert [answer.get("result") for answer in answers[:BATCH]] == shared
    for at, answer in enumerate(answers):
        if "error" in answer:
            assert answer["error"].startswith("This link "), answer
        elif at < 2 * BATCH:
            assert answer["result"] == shared[at % BATCH], tried[at]
        else:
            path, texts = answer["result"]["path"], answer["result"]["files"]
            assert path in texts and all(isinstance(text, str) for text in texts.values())
            assert not any(re.search(r"^/|\.\.", name) for name in texts), answer
    return "opened"
