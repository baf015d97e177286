"""The server's time of each move, in milliseconds from the game's start, packed into the game's row.

Each is stored as the delta from the previous move, in LEB128: seven bits per byte, low bits first, and the top bit set
on all but a number's last byte. A delta under 16 seconds takes two bytes.
"""

from collections.abc import Iterable
from itertools import pairwise

_CONTINUATION_BIT = 0x80


def pack_times(milliseconds: Iterable[int]) -> bytes:
    return b"".join(_pack_delta(later - earlier) for earlier, later in pairwise((0, *milliseconds)))


def unpack_times(packed: bytes) -> list[int]:
    times, time, shift = [], 0, 0
    for byte in packed:
        time += (byte & ~_CONTINUATION_BIT) << shift
        shift += 7
        if byte < _CONTINUATION_BIT:
            times.append(time)
            shift = 0
    return times


def append_move_times(packed: bytes, milliseconds: int, move_count: int) -> bytes:
    """Return `packed` with `move_count` moves appended at `milliseconds`.

    The moves of one request share a time. A later request gets a later time, even with clock skew between hosts.
    """
    delta = max(milliseconds - unpack_times(packed)[-1], 1) if packed else max(milliseconds, 0)
    return packed + _pack_delta(delta) + bytes(move_count - 1)


def _pack_delta(delta: int) -> bytes:
    if delta < _CONTINUATION_BIT:
        return bytes([delta])
    return bytes([delta % _CONTINUATION_BIT + _CONTINUATION_BIT]) + _pack_delta(delta >> 7)
