import pytest

from tests.support.api_client import WORKED_DECK
from tests.tripeaks.diagrams import build_position
from tripeaks.moves import DRAW
from tripeaks.rules import Position, replay_moves
from tripeaks.scoring import Points

pytestmark = pytest.mark.once


def test_a_draw_earns_nothing_and_resets_the_streak():
    # JH TH JD, two draws to reach 8H, then 7D.
    before = replay_moves(WORKED_DECK, True, [18, 20, 26])
    drawn = before.after([DRAW, DRAW])
    after = drawn.after([22])
    assert [(position.streak, position.streak_points) for position in (before, drawn, after)] == [
        (3, 6),
        (0, 6),
        (1, 7),
    ]
    assert after.longest_streak == 3


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_peaks_earn_15_15_and_30_in_the_order_taken(order):
    tops = "5H 6H 7H" if order[0] == 0 else "7H 6H 5H"
    start = build_position(tops + " .." * 25, waste="4D")
    assert [start.after(order[:peak_count]).points(ended=False) for peak_count in (1, 2, 3)] == [
        Points(1, 15, 0, 0),
        Points(3, 30, 0, 0),
        Points(6, 60, 50, 0),
    ]


def test_each_card_left_costs_5_once_the_game_has_ended():
    assert Position.opening(WORKED_DECK).points(ended=True).total == -140
    assert replay_moves(WORKED_DECK, True, [21, 23]).points(ended=True) == Points(3, 0, 0, -130)


def test_one_streak_of_28_reaches_the_maximum_score_of_516():
    # In the ordered deck each card is adjacent in rank to the previous one, including King to Ace.
    deck = bytes([*range(28, -1, -1), *range(29, 52)])
    won = replay_moves(deck, True, range(27, -1, -1))
    assert won.outcome() == "won"
    assert won.points(ended=True) == Points(406, 60, 50, 0)
    assert won.points(ended=True).total == 516
