import pytest

from tests.syntax.fuzzing import check_compiling, check_formatting, sample
from tests.syntax.sources import all_good_sources


@pytest.mark.slow
def test_random_files_get_diagnostics_and_never_a_crash():
    originals = all_good_sources()
    formatted = 0
    for seed in range(450):
        source = sample(seed, originals)
        check_compiling(source)
        formatted += check_formatting(source)
    assert formatted > 50
