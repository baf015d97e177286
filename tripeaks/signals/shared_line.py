"""Detects an improbable move sequence that several accounts played."""

import math

from tripeaks.signals.findings import Finding, format_estimate

MIN_SHARED_SURPRISE = 24
"""In bits. A lower surprise is never flagged, because a policy missing from the model could be that common."""
_MARGIN_BITS = 12


def judge_shared_line(surprise: float, others: int, players: int) -> Finding | None:
    """`others` is the number of other accounts with the same moves, of the `players` who played that daily."""
    if others < 1 or surprise < MIN_SHARED_SURPRISE:
        return None
    # Markov's inequality: P(at least `others` matches) <= players * 2**-surprise / others.
    excess_bits = surprise - math.log2(max(players, others + 1) / others) - _MARGIN_BITS
    if excess_bits < 0:
        return None
    return Finding(
        "shared_line",
        min(90, round(40 + excess_bits + 2 * math.log2(others))),
        f"{others:,} other {'account' if others == 1 else 'accounts'} played exactly the same moves, which an honest "
        f"player would make once in {format_estimate(2**surprise)} games. "
        "One of them may be the source that was copied.",
    )
