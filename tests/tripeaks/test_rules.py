import pytest

from tests.support.api_client import WORKED_DECK
from tests.tripeaks.diagrams import build_position, parse_tableau
from tripeaks.cards import NAMES
from tripeaks.moves import DRAW
from tripeaks.rules import IllegalMove, Position, replay_moves

pytestmark = pytest.mark.once

LAST_PEAK = """
       ..          ..          ??
     ..  ..      ..  ..      {}  {}
   ..  ..  ..  ..  ..  ..  ..  ..  ..
 ..  ..  ..  ..  ..  ..  ..  ..  ..  ..
"""


def get_move_error(apply_moves, moves):
    with pytest.raises(IllegalMove) as raised:
        apply_moves(moves)
    return raised.value.reason, raised.value.index


def test_only_the_bottom_row_starts_face_up():
    opening = Position.opening(WORKED_DECK)
    assert opening.tableau() == parse_tableau("""
           ??          ??          ??
         ??  ??      ??  ??      ??  ??
       ??  ??  ??  ??  ??  ??  ??  ??  ??
     JH  5C  TH  KH  7D  AH  QC  4S  JD  8C
    """)
    assert (NAMES[opening.waste], opening.stock_left, opening.outcome()) == ("QS", 23, "playing")
    assert opening.list_legal_moves() == [18, 21, 26, DRAW]


def test_the_worked_opening_scores_36():
    position = replay_moves(WORKED_DECK, True, [18, 20, 26, 24, 21, 23, 14, 11])
    assert position.points(ended=False).total == 36
    assert position.tableau() == parse_tableau("""
           ??          ??          ??
         ??  ??      ??  ??      ??  ??
       ??  ??  ..  ??  ??  ..  ??  ??  ??
     ..  5C  ..  ..  7D  ..  ..  4S  ..  8C
    """)


def test_greedy_opening_scores_3_and_leaves_no_play():
    position = replay_moves(WORKED_DECK, True, [21, 23])
    assert position.points(ended=False).total == 3
    assert position.list_legal_moves() == [DRAW]


def test_card_turns_face_up_when_both_blockers_are_removed():
    start = build_position(LAST_PEAK.format("5H", "6S").replace("??", "9C"), waste="4D")
    assert start.after([7]).tableau()[2] == "??"
    assert start.after([7, 8]).tableau()[2] == "9C"


@pytest.mark.parametrize(
    ("waste", "card", "with_wrap", "without_wrap"),
    [
        ("KS", "AH", True, False),
        ("AS", "KH", True, False),
        ("AS", "2H", True, True),
        ("2S", "AS", True, True),
        ("QS", "KH", True, True),
        ("KS", "QD", True, True),
        ("KS", "2H", False, False),
        ("AS", "QH", False, False),
        ("5S", "5H", False, False),
        ("5S", "7S", False, False),
    ],
)
def test_rank_adjacency(waste, card, with_wrap, without_wrap):
    for wrap, is_playable in ((True, with_wrap), (False, without_wrap)):
        assert (7 in build_position(LAST_PEAK.format(card, "9C"), waste, wrap=wrap).list_legal_moves()) == is_playable


def test_stock_is_drawn_once_in_order_even_while_a_card_is_playable():
    position = Position.opening(WORKED_DECK)
    for card in WORKED_DECK[29:]:
        position = position.after([DRAW])
        assert position.waste == card
    assert get_move_error(position.after, [DRAW]) == ("stock_empty", 0)


def test_stuck_requires_an_empty_stock_and_no_play():
    diagram = LAST_PEAK.format("5H", "9C")
    assert build_position(diagram, waste="KD", stock="2C").outcome() == "playing"
    assert build_position(diagram, waste="KD", stock="2C").after([DRAW]).outcome() == "stuck"
    assert build_position(diagram, waste="KD", stock="4C").after([DRAW]).outcome() == "playing"


def test_a_won_game_has_no_moves():
    won = build_position(LAST_PEAK.format("..", "..").replace("??", "9C"), waste="8D", stock="2C").after([2])
    assert (won.outcome(), won.list_legal_moves()) == ("won", [])
    assert get_move_error(won.after, [DRAW]) == ("already_won", 0)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [([19], ("card_does_not_fit", 0)), ([18, 18], ("card_gone", 1)), ([18, 20, 10], ("card_face_down", 2))],
)
def test_illegal_move_has_reason_and_index(moves, expected):
    assert get_move_error(Position.opening(WORKED_DECK).after, moves) == expected


def test_iter_positions_yields_the_legal_prefix_and_then_raises_with_the_move_index():
    opening = Position.opening(WORKED_DECK)
    positions = opening.iter_positions([18, 20, 10])
    assert [next(positions), next(positions)] == [opening.after([18]), opening.after([18, 20])]
    assert get_move_error(next, positions) == ("card_face_down", 2)


def test_batch_cannot_use_cards_that_it_reveals():
    opening = Position.opening(WORKED_DECK)
    assert get_move_error(opening.apply_batch, [18, 20, 26, 24, 21, 23, 14]) == ("card_face_down", 6)
    assert get_move_error(opening.apply_batch, [DRAW, 18]) == ("draw_not_last", 0)
    assert opening.apply_batch([18, 20, DRAW]) == opening.after([18, 20, DRAW])
