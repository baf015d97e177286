"""Differential tests of the engine against the reference rules, on full move trees and random games."""

from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.api_client import WORKED_DECK
from tests.tripeaks.decks import create_random_deck, shuffle_hidden_cards
from tests.tripeaks.reference_rules import ReferenceGame
from tripeaks.cards import NAMES, get_card_names
from tripeaks.layout import FULL_TABLEAU, get_face_up_slots
from tripeaks.moves import DRAW
from tripeaks.rules import MAX_MOVES, IllegalMove, Position, replay_moves

pytestmark = pytest.mark.once

seeds = st.integers(0, 2**32)


@st.composite
def games(draw):
    """Generate an opening and a complete legal game that rarely draws while a card is playable."""
    position = opening = Position.opening(create_random_deck(draw(seeds)), draw(st.booleans()))
    rng, moves = draw(st.randoms(use_true_random=True)), []
    while legal_moves := position.list_legal_moves():
        moves.append(rng.choice(legal_moves if rng.random() < 0.1 else position.playable_slots() or legal_moves))
        position = position.after(moves[-1:])
    return opening, moves


def count_move_sequences(position, depth):
    return (
        sum(count_move_sequences(position.after([move]), depth - 1) for move in position.list_legal_moves())
        if depth
        else 1
    )


def count_reference_move_sequences(game, depth):
    if depth == 1:
        return len(game.list_moves())
    total = 0
    for move in game.list_moves():
        child = deepcopy(game)
        child.apply_move(move)
        total += count_reference_move_sequences(child, depth - 1)
    return total


@pytest.mark.parametrize(
    ("wrap", "counts"), [(True, [4, 12, 29, 66, 126, 248, 484, 985]), (False, [4, 11, 28, 60, 104, 178, 295, 541])]
)
def test_move_tree_counts(wrap, counts):
    depths = range(1, len(counts) + 1)
    assert [count_move_sequences(Position.opening(WORKED_DECK, wrap), depth) for depth in depths] == counts
    assert [
        count_reference_move_sequences(ReferenceGame(get_card_names(WORKED_DECK), wrap), depth) for depth in depths
    ] == counts


def test_there_are_22932_tableaus():
    tableaus = frontier = {FULL_TABLEAU}
    while frontier := {remaining ^ 1 << slot for remaining in frontier for slot in get_face_up_slots(remaining)}:
        tableaus = tableaus | frontier
    assert len(tableaus) == 22_932


@given(games())
def test_engine_matches_reference_rules(game):
    position, moves = game
    reference = ReferenceGame(get_card_names(position.deck), position.wrap)
    for move in moves:
        assert position.outcome() == "playing"
        assert ["draw" if legal == DRAW else legal for legal in position.list_legal_moves()] == reference.list_moves()
        position = position.after([move])
        reference.apply_move("draw" if move == DRAW else move)
        assert (position.tableau(), NAMES[position.waste]) == (reference.get_tableau(), reference.waste)
        assert (position.points(ended=False).total, position.streak) == (reference.score, reference.streak)
    assert reference.list_moves() == []
    assert position.outcome() == ("stuck" if reference.cards else "won")
    assert position.points(ended=True).total == reference.score - 5 * len(reference.cards)
    assert len(moves) <= MAX_MOVES
    assert replay_moves(position.deck, position.wrap, moves) == position


@settings(max_examples=30)
@given(games())
def test_every_unlisted_move_raises_illegal_move(game):
    opening, moves = game
    for position in opening.iter_positions(moves):
        for illegal in set(range(DRAW + 1)) - set(position.list_legal_moves()):
            with pytest.raises(IllegalMove):
                position.after([illegal])


@given(games())
def test_iter_positions_yields_the_position_after_each_move(game):
    opening, moves = game
    assert list(opening.iter_positions(moves)) == [opening.after(moves[: index + 1]) for index in range(len(moves))]
    assert list(opening.iter_positions([])) == []


def try_batch(position, moves):
    try:
        position.apply_batch(moves)
    except IllegalMove as error:
        return error.reason, error.index, str(error)
    return "accepted"


@given(games(), seeds)
def test_batch_validation_is_independent_of_hidden_cards(game, seed):
    opening, moves = game
    for move_count in range(len(moves)):
        position = opening.after(moves[:move_count])
        shuffled_position = position._replace(deck=shuffle_hidden_cards(position, seed))
        # These moves are legal on the real deck, so they are the most likely to expose a dependence on hidden cards.
        for length in range(1, 5):
            assert try_batch(position, moves[move_count : move_count + length]) == try_batch(
                shuffled_position, moves[move_count : move_count + length]
            )
