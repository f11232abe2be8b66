import gc
import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# As golfc's own `main` does. numpy's threads would spin on the cores that other tests need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Or every golfc process that a test starts would compile the source afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A run started in the background ignores Ctrl-C, and so would the processes that tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests of browsers, shells and servers spend time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Keeps the garbage collector from going through every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def golfc():
    """Runs the command line in this process: `golfc("check", path, input=...)`."""
    from golfc.cli import golfc as command

    def run(*args, input=None):
        return CliRunner().invoke(command, list(map(str, args)), input, catch_exceptions=False)

    return run
