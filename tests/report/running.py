"""A real `golfc preview` or `golfc studio` process, for tests to talk to."""

import signal
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

PATIENCE = 60


class Preview:
    def __init__(self, *args, opens=False, name="preview", **options):
        command = [sys.executable, "-m", "golfc", name, *map(str, args)]
        self.process = subprocess.Popen(
            command if opens else [*command, "--no-open"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port = urlsplit(self.address).port

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def get(self, path="/", hosts=None):
        """Always connects to the preview itself. `hosts` only changes what the header says."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.putrequest("GET", path, skip_host=hosts is not None)
        for host in hosts or ():
            connection.putheader("Host", host)
        connection.endheaders()
        response = connection.getresponse()
        answer = response.status, response.read().decode()
        connection.close()
        return answer

    def page_with(self, text, path="/"):
        """The page, as soon as it has the text and is no longer being worked on."""

        def ready():
            page = self.get(path)[1]
            return text in page and 'class="working"' not in page and page

        return eventually(ready)

    def interrupt(self):
        if sys.platform == "win32":
            pytest.skip("on Windows, Ctrl-C goes to a whole console and not to one process")
        self.process.send_signal(signal.SIGINT)
        said = self.process.communicate(timeout=PATIENCE)[1]
        return self.process.returncode, said


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return found
