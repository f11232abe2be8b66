"""95% confidence intervals for what a simulation finds."""

from math import erfc, log1p, sqrt
from typing import TypeAlias

Interval: TypeAlias = tuple[float, float]

_Z = 1.959963984540054
# Student's t for the fewest degrees of freedom, where the series below is poor.
_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}


def share_interval(times: int, rounds: int) -> Interval:
    """Wilson's, which has some width even for a result that never came up."""
    middle = (times + _Z**2 / 2) / (rounds + _Z**2)
    reach = _Z * sqrt(times * (rounds - times) / rounds + _Z**2 / 4) / (rounds + _Z**2)
    return middle - reach if times else 0.0, middle + reach if times < rounds else 1.0


def mean_interval(mean: float, standard_error: float, rounds: int) -> Interval:
    reach = _students_t(rounds - 1) * standard_error
    return mean - reach, mean + reach


def is_beyond_chance(standard_errors: float, rounds: int) -> bool:
    """Whether a mean strays so far for under 1 seed in 100,000, by Wallace's z for Student's t."""
    freedom = rounds - 1
    z = (8 * freedom + 1) / (8 * freedom + 3) * sqrt(freedom * log1p(standard_errors**2 / freedom))
    return erfc(z / sqrt(2)) < 1e-5


def _students_t(freedom: int) -> float:
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _T.get(freedom) or sum(term / freedom**power for power, term in enumerate(terms))
