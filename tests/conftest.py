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


@pytest.fixture
def golfc():
    """Runs the command line in this process: `golfc("check", path, input=...)`."""
    from golfc.cli import golfc as command

    def run(*args, input=None):
        return CliRunner().invoke(command, list(map(str, args)), input, catch_exceptions=False)

    return run
