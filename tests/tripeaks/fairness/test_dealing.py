import datetime

import pytest

from tests.tripeaks.decks import create_random_deck, shuffle_hidden_cards
from tripeaks.fairness import dealing
from tripeaks.fairness.acceptance import TrialGame, simulate_trial_games
from tripeaks.fairness.dealing import generate_daily_deal, generate_practice_deal
from tripeaks.fairness.difficulty import ACCEPTED_WIN_COUNTS, TRIAL_GAME_COUNT, get_difficulty
from tripeaks.fairness.shuffle import generate_practice_candidate
from tripeaks.rules import Position, replay_moves
from tripeaks.solver import is_winnable

pytestmark = pytest.mark.once

WEEK = [datetime.date(2027, 1, 4) + datetime.timedelta(day) for day in range(7)]


def test_careful_player_moves_are_independent_of_hidden_cards():
    for seed in range(60):
        deck = create_random_deck(seed)
        moves = simulate_trial_games(deck, 1)[0].moves
        for move_count in range(len(moves)):
            shuffled_deck = shuffle_hidden_cards(replay_moves(deck, True, moves[:move_count]), move_count)
            assert simulate_trial_games(shuffled_deck, 1)[0].moves[: move_count + 1] == moves[: move_count + 1]


def test_trial_outcomes_match_the_rules_engine():
    for seed in range(100):
        deck = create_random_deck(seed)
        for won, moves in simulate_trial_games(deck, 5):
            assert replay_moves(deck, True, moves).outcome() == ("won" if won else "stuck")


def test_accepted_win_counts_decrease_through_the_week():
    assert [get_difficulty(date) for date in WEEK] == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2
    easy, medium, hard = (ACCEPTED_WIN_COUNTS[difficulty] for difficulty in ("easy", "medium", "hard"))
    assert min(easy) > max(medium)
    assert min(medium) > max(hard)
    assert all(
        0.3 <= wins / TRIAL_GAME_COUNT <= 0.9 for win_range in ACCEPTED_WIN_COUNTS.values() for wins in win_range
    )


@pytest.mark.parametrize("date", WEEK, ids=str)
def test_daily_is_winnable_and_in_its_win_range(date):
    deck = generate_daily_deal(create_random_deck(1)[:32], date).deck
    assert is_winnable(Position.opening(deck))
    assert sum(game.won for game in simulate_trial_games(deck)) in ACCEPTED_WIN_COUNTS[get_difficulty(date)]


def test_daily_generation_raises_if_the_simulated_win_does_not_replay(monkeypatch):
    monkeypatch.setattr(dealing, "simulate_trial_games", lambda deck: [TrialGame(True, b"")] * 300)
    with pytest.raises(RuntimeError, match="does not replay to outcome 'won'"):
        generate_daily_deal(bytes(32), WEEK[0])


def test_a_winnable_practice_deal_skips_only_unwinnable_candidates():
    skipped_count = 0
    for client_seed in map(str, range(60)):
        deck, candidate = generate_practice_deal(bytes(32), client_seed, False, True)
        assert is_winnable(Position.opening(deck, False))
        for earlier in range(candidate):
            assert not is_winnable(
                Position.opening(generate_practice_candidate(bytes(32), client_seed, False, True, earlier), False)
            )
        skipped_count += candidate
        assert generate_practice_deal(bytes(32), client_seed, False, False).candidate == 0
    assert skipped_count
