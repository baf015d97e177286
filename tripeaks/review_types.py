"""The types of a game review. The API schema imports this module, so it must not import Numba."""

from typing import TypedDict

from tripeaks.moves import Draw, Play


class Option(TypedDict):
    """A legal move, and the final score and the chance of a win (0 to 1) that it promised given the cards in sight."""

    move: Play | Draw
    expected_score: float
    win_chance: float


class Choice(TypedDict):
    """A move judged only by what the player could see. `options` holds every legal move, best first."""

    options: list[Option]
    expected_points_lost: float


class MoveReview(TypedDict):
    """`best_score`, `winnable` and `points_given_up` are hindsight: they count the hidden cards.

    The first two describe the position after the move. The move that lost the game gives up the best score before
    it less the game's final score, and later moves give up nothing. `choice` is null if no other move was legal.
    """

    move: Play | Draw
    card: str
    winnable: bool
    best_score: int | None
    points_given_up: int
    choice: Choice | None


class Skill(TypedDict):
    """The choices added up. `rating` is 100 for always the most promising move, 0 for always the least.

    It is null if no choice made a difference.
    """

    choices: int
    best_choices: int
    expected_points_lost: float
    rating: int | None


class Review(TypedDict):
    """`best_score` and `best_line` are null if the deal cannot be won.

    `losing_move` is the index in `moves` of the one that made a win impossible, if any did.
    """

    score: int
    best_score: int | None
    best_line: list[Play | Draw] | None
    losing_move: int | None
    moves: list[MoveReview]
    skill: Skill
