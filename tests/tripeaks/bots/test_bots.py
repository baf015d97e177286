from itertools import groupby

import pytest

from tests.tripeaks.decks import create_random_deck, shuffle_hidden_cards
from tripeaks.bots import CHEATS, HONEST_PLAYERS, cheating_game, honest_games
from tripeaks.moves import DRAW
from tripeaks.rules import Position, replay_moves
from tripeaks.solver import is_winnable

pytestmark = pytest.mark.once


def apply_batches(deck, wrap, game):
    """Apply the moves of `game` in batches of equal time, validated as the server validates requests."""
    position = Position.opening(deck, wrap)
    for _, request in groupby(zip(game.moves, game.times, strict=True), key=lambda timed_move: timed_move[1]):
        position = position.apply_batch([move for move, _ in request])
    return position


@pytest.mark.parametrize("wrap", [True, False])
def test_honest_games_are_complete_and_their_batches_are_legal(wrap):
    batched_game_count = 0
    for seed in range(30):
        deck = create_random_deck(seed)
        for game in honest_games(deck, 12, seed, wrap=wrap):
            assert apply_batches(deck, wrap, game).outcome() != "playing"
            assert game.times[0] == 0
            assert game.times == sorted(game.times)
            batched_game_count += len(set(game.times)) < len(game.times)
    assert batched_game_count


def test_games_are_deterministic_for_a_seed():
    first, repeated, other = (list(honest_games(create_random_deck(0), 20, seed)) for seed in (1, 1, 2))
    assert first == repeated
    assert [game.moves for game in first] != [game.moves for game in other]
    assert {game.player for game in first} == set(HONEST_PLAYERS)


@pytest.mark.parametrize("player", HONEST_PLAYERS)
def test_honest_moves_are_independent_of_hidden_cards(player):
    for seed in range(10):
        deck = create_random_deck(seed)
        moves = next(honest_games(deck, 1, seed, [player])).moves
        for move_count in range(len(moves)):
            shuffled_deck = shuffle_hidden_cards(replay_moves(deck, True, moves[:move_count]), move_count)
            assert (
                next(honest_games(shuffled_deck, 1, seed, [player])).moves[: move_count + 1] == moves[: move_count + 1]
            )


@pytest.mark.parametrize("cheat", [cheat for cheat in CHEATS if cheat != "peeker"])
def test_solver_cheats_win(cheat):
    deck = create_random_deck(0)
    assert apply_batches(deck, True, cheating_game(deck, cheat, 0)).outcome() == "won"


def test_peeker_never_draws_while_a_card_is_playable():
    deck = create_random_deck(0)
    game = cheating_game(deck, "peeker", 0)
    assert apply_batches(deck, True, game).outcome() != "playing"
    for move_count, move in enumerate(game.moves):
        assert (move == DRAW) != bool(replay_moves(deck, True, game.moves[:move_count]).playable_slots())


def test_solver_cheat_raises_on_an_unwinnable_deal():
    decks = map(create_random_deck, range(500))
    deck = next(candidate for candidate in decks if not is_winnable(Position.opening(candidate)))
    with pytest.raises(ValueError, match="cannot be won"):
        cheating_game(deck, "winnable_line", 0)
