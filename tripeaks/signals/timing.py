"""Detects request intervals that are too short or too regular. Moves are not timed, since clients batch them."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from tripeaks.signals.findings import Finding

_MIN_INTERVAL_COUNT = 10
_MIN_HUMAN_INTERVAL_MS = 200
_REGULAR_TOLERANCE = 0.1
_MIN_REGULAR_FRACTION = 0.9


def judge_timing(times: Sequence[int]) -> Finding | None:
    """`times` has each move's time in ms. The moves of one request share a time."""
    intervals = [later - earlier for earlier, later in pairwise(sorted(set(times)))]
    if len(intervals) < _MIN_INTERVAL_COUNT:
        return None
    median_ms = median(intervals)
    if median_ms < _MIN_HUMAN_INTERVAL_MS:
        return Finding(
            "timing",
            round(70 - 30 * median_ms / _MIN_HUMAN_INTERVAL_MS),
            f"The game took {sum(intervals) / 1000:.1f} s, and its {len(intervals) + 1} requests typically came "
            f"{median_ms:.0f} ms apart: too fast for a person to see a card and answer it.",
        )
    regular_count = sum(abs(interval - median_ms) <= _REGULAR_TOLERANCE * median_ms for interval in intervals)
    if regular_count >= _MIN_REGULAR_FRACTION * len(intervals):
        return Finding(
            "timing",
            40,
            f"{regular_count} of the {len(intervals)} pauses between requests were within {_REGULAR_TOLERANCE:.0%} of "
            f"{median_ms:.0f} ms: the beat of a program, where a person pauses over some moves and not over others.",
        )
    return None
