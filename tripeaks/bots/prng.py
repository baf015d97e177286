"""A deterministic PRNG for simulated players: a 32-bit linear congruential generator, exact in JavaScript too.

It is not cryptographic; decks come from `tripeaks.fairness.shuffle`. Fairness protocol 1 depends on its output.
"""

import numpy as np
from numba import njit

from tripeaks.bots.visible_state import IntArray


def create_prng(seed: int) -> IntArray:
    return np.array([seed % 2**32])


@njit(cache=True, nogil=True)
def sample_below(prng: IntArray, bound: int) -> int:
    """Advance the state in `prng` and return an integer from 0 to `bound - 1`."""
    prng[0] = (prng[0] * 1664525 + 1013904223) & 0xFFFFFFFF
    return int(prng[0] * bound >> 32)
