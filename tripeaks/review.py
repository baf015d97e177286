"""Evaluates each move of an ended game, with all cards known and with visible cards only. Imports Numba."""

from itertools import pairwise

from tripeaks.bots.rollouts import estimate_moves
from tripeaks.cards import NAMES, Deck
from tripeaks.moves import Move, serialize_move
from tripeaks.review_types import Choice, MoveReview, Option, Review, Skill
from tripeaks.rules import Position, replay_moves
from tripeaks.solver import Solution, solve

ROLLOUT_COUNT = 1000


def review(deck: Deck, wrap: bool, moves: bytes) -> Review:
    """Return the review of a game. Raises `IllegalMove` if `moves` is not legal on `deck`."""
    score = replay_moves(deck, wrap, moves).points(ended=True).total
    opening = Position.opening(deck, wrap)
    positions = [opening, *opening.iter_positions(moves)]
    best = opening_best = solve(opening, "score")
    losing_move = None
    move_reviews: list[MoveReview] = []
    for index, (move, (previous_position, position)) in enumerate(zip(moves, pairwise(positions), strict=True)):
        choice = _evaluate_choice(previous_position, move)
        previous_best, best = best, _update_best_solution(best, move, position)
        if previous_best and not best:
            losing_move = index
        move_reviews.append(
            {
                "move": serialize_move(move),
                "card": NAMES[position.waste],
                "winnable": best is not None,
                "best_score": best.score if best else None,
                "points_given_up": previous_best.score - (best.score if best else score) if previous_best else 0,
                "choice": choice,
            }
        )
    return {
        "score": score,
        "best_score": opening_best.score if opening_best else None,
        "best_line": [serialize_move(move) for move in opening_best.moves] if opening_best else None,
        "losing_move": losing_move,
        "moves": move_reviews,
        "skill": _summarize_skill([move["choice"] for move in move_reviews if move["choice"]]),
    }


def _update_best_solution(best: Solution | None, move: Move, position: Position) -> Solution | None:
    """Return the best solution from `position`, which `move` led to. `best` is the best solution before `move`."""
    if best is None:
        return None
    return best._replace(moves=best.moves[1:]) if best.moves[0] == move else solve(position, "score")


def _evaluate_choice(position: Position, move: Move) -> Choice | None:
    if len(position.list_legal_moves()) < 2:
        return None
    options: dict[Move, Option] = {
        option.move: {
            "move": serialize_move(option.move),
            "expected_score": round(option.expected_score, 1),
            "win_chance": round(option.win_chance, 2),
        }
        for option in estimate_moves(position, ROLLOUT_COUNT)
    }
    ranked = sorted(options.values(), key=lambda option: -option["expected_score"])
    points_lost = ranked[0]["expected_score"] - options[move]["expected_score"]
    return {"options": ranked, "expected_points_lost": round(points_lost, 1)}


def _summarize_skill(choices: list[Choice]) -> Skill:
    losses = [choice["expected_points_lost"] for choice in choices]
    max_total_loss = sum(
        choice["options"][0]["expected_score"] - choice["options"][-1]["expected_score"] for choice in choices
    )
    return {
        "choices": len(choices),
        "best_choices": losses.count(0),
        "expected_points_lost": round(sum(losses, 0.0), 1),
        "rating": round(100 * (1 - sum(losses) / max_total_loss)) if max_total_loss else None,
    }
