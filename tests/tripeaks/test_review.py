import json

import pytest
from pydantic import TypeAdapter

from tests.tripeaks.decks import create_random_deck, shuffle_hidden_cards
from tripeaks.bots import honest_games
from tripeaks.bots.rollouts import estimate_moves
from tripeaks.moves import DRAW, deserialize_move
from tripeaks.review import review
from tripeaks.review_types import Review
from tripeaks.rules import IllegalMove, Position, replay_moves
from tripeaks.solver import is_winnable, solve

pytestmark = [pytest.mark.once, pytest.mark.slow]


def simulate_moves(deck, player="careful", wrap=True):
    return next(honest_games(deck, 1, 0, [player], wrap)).moves


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_best_scores_match_the_solver_after_every_move(seed, wrap):
    deck = create_random_deck(seed)
    moves = simulate_moves(deck, wrap=wrap)
    result = review(deck, wrap, moves)
    assert TypeAdapter(Review).validate_json(json.dumps(result), strict=True) == result
    solutions = [solve(replay_moves(deck, wrap, moves[:length]), "score") for length in range(len(moves) + 1)]
    scores = [solution and solution.score for solution in solutions]
    assert [result["best_score"], *(move["best_score"] for move in result["moves"])] == scores
    assert [move["winnable"] for move in result["moves"]] == [score is not None for score in scores[1:]]
    if scores[0]:
        assert sum(move["points_given_up"] for move in result["moves"]) == scores[0] - result["score"]
        assert result["losing_move"] == (scores.index(None) - 1 if None in scores else None)
        assert (
            replay_moves(deck, wrap, map(deserialize_move, result["best_line"])).points(ended=True).total == scores[0]
        )


def test_optimal_game_gives_up_no_points():
    deck = create_random_deck(0)
    result = review(deck, True, solve(Position.opening(deck), "score").moves)
    assert {move["points_given_up"] for move in result["moves"]} == {0}
    assert (result["losing_move"], result["score"]) == (None, result["best_score"])


def test_drawing_the_whole_stock_has_one_losing_move():
    deck = create_random_deck(0)
    result = review(deck, True, bytes([DRAW] * 23))
    losing_index = result["losing_move"]
    assert is_winnable(replay_moves(deck, True, [DRAW] * losing_index))
    assert not is_winnable(replay_moves(deck, True, [DRAW] * (losing_index + 1)))
    assert result["score"] == -140


def test_unwinnable_deal_has_no_losing_move():
    decks = map(create_random_deck, range(500))
    deck = next(candidate for candidate in decks if not is_winnable(Position.opening(candidate)))
    result = review(deck, True, simulate_moves(deck))
    assert (result["best_score"], result["best_line"], result["losing_move"]) == (None, None, None)
    assert {(move["winnable"], move["points_given_up"]) for move in result["moves"]} == {(False, 0)}
    assert result["skill"]["choices"] > 0


def test_game_without_moves_has_no_skill_rating():
    result = review(create_random_deck(0), True, b"")
    assert (result["moves"], result["losing_move"], result["skill"]["rating"]) == ([], None, None)


def test_illegal_move_raises():
    with pytest.raises(IllegalMove, match="face down"):
        review(create_random_deck(0), True, bytes([0]))


@pytest.mark.parametrize("move_count", [8, 20, 35])
def test_skill_does_not_depend_on_unseen_cards(move_count):
    deck = create_random_deck(move_count)
    moves = simulate_moves(deck)[: move_count + 1]
    shuffled_deck = shuffle_hidden_cards(replay_moves(deck, True, moves[:-1]), 0)
    original_review, shuffled_review = review(deck, True, moves), review(shuffled_deck, True, moves)
    assert original_review["best_line"] != shuffled_review["best_line"]
    assert [move["choice"] for move in original_review["moves"]] == [
        move["choice"] for move in shuffled_review["moves"]
    ]
    assert original_review["skill"] == shuffled_review["skill"]
    assert original_review["skill"]["choices"] > 0


def test_move_estimates_are_exact_when_no_card_is_hidden():
    deck = create_random_deck(0)
    moves = solve(Position.opening(deck)).moves
    position = replay_moves(deck, True, moves[:-1])
    assert estimate_moves(position, 10)[0] == (moves[-1], replay_moves(deck, True, moves).points(ended=True).total, 1)


def test_expert_loses_fewer_expected_points_than_beginner():
    def sum_points_lost(player):
        decks = map(create_random_deck, range(3))
        return sum(review(deck, True, simulate_moves(deck, player))["skill"]["expected_points_lost"] for deck in decks)

    assert sum_points_lost("expert") < sum_points_lost("beginner") / 2
