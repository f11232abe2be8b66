import pytest

from tests.printing.printout import pages_of


@pytest.fixture
def printed(golfc, tmp_path):
    """The pages of `golfc card` for an example's name, a file, or a course's text."""

    def run(course, *options):
        text = course if "{" in str(course) else None
        result = golfc(
            "card", "-" if text else course, "-o", tmp_path / "card.pdf", *options, input=text
        )
        assert result.exit_code == 0, result.output
        return pages_of(tmp_path / "card.pdf")

    return run
