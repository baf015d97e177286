"""Scoring constants. The n-th card of a streak earns n points."""

from typing import NamedTuple

PEAK_BONUS = (0, 15, 30, 60)
"""The cumulative bonus, indexed by the number of peaks cleared."""
CLEAR_BONUS = 50
PENALTY_PER_CARD = 5
WIN_BONUS = PEAK_BONUS[-1] + CLEAR_BONUS
"""The points that every win earns in addition to its streak points."""


class Points(NamedTuple):
    """The components of a score, whose sum is `total`. `penalty` is zero or negative."""

    streaks: int
    peaks: int
    clear: int
    penalty: int

    @property
    def total(self) -> int:
        return sum(self)
