import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.move_times import append_move_times, pack_times, unpack_times

pytestmark = pytest.mark.once


def test_packed_format():
    assert pack_times([0, 127, 255, 255, 624_740]) == bytes.fromhex("00 7f 8001 00 e58e26")


@given(st.lists(st.integers(0, 2**40), max_size=51).map(sorted))
def test_pack_and_unpack_round_trip(times):
    assert unpack_times(pack_times(times)) == times


def test_request_times_increase_even_if_the_clock_goes_back():
    packed = b""
    for milliseconds, moves in ((-5, 1), (900, 3), (900, 1), (400, 2), (5000, 1)):
        packed = append_move_times(packed, milliseconds, moves)
    assert unpack_times(packed) == [0, 900, 900, 900, 901, 902, 902, 5000]
