"""Calls to the page's own functions, which need Node and `npm --prefix studio ci`."""

import json
import shutil
import subprocess

from tests.helpers import ROOT

CAN_CALL = bool(shutil.which("node")) and (ROOT / "studio" / "node_modules" / "esbuild").is_dir()


def call(calls):
    """For each name and its arguments, a dictionary with the `result` or the `error`."""
    command = ["node", ROOT / "tests" / "studio" / "calls.mjs"]
    given = json.dumps(calls).encode()
    done = subprocess.run(command, input=given, capture_output=True, timeout=600)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)
