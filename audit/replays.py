"""Step-by-step replays with every card visible. Access control is in `game_details`."""

from contextlib import suppress
from itertools import zip_longest
from typing import Annotated, TypedDict

from pydantic import Field

from challenges.schemas import CardName, Tableau
from games.move_times import unpack_times
from tripeaks.cards import NAMES, get_card_names
from tripeaks.moves import DRAW
from tripeaks.rules import IllegalMove, Position


class ReplayStep(TypedDict):
    """The table after a move. The first step is the opening."""

    slot: Annotated[int | None, Field(description="The one played. Null for a draw, and at the opening.")]
    milliseconds: Annotated[int | None, Field(description="Since the start. The moves of one request share it.")]
    tableau: Tableau
    playable: list[int]
    waste: CardName
    stock_left: int
    streak: int
    score: Annotated[int, Field(description="Before any penalty.")]


class Replay(TypedDict):
    deck: list[CardName]
    steps: Annotated[list[ReplayStep], Field(description="They stop before a stored move that is not legal.")]


def serialize_replay(deck: bytes, wrap: bool, moves: bytes, times: bytes) -> Replay:
    opening = Position.opening(deck, wrap)
    steps = [_serialize_step(opening, None, 0)]
    with suppress(IllegalMove):
        for move, position, milliseconds in zip_longest(
            moves, opening.iter_positions(moves), unpack_times(times)[: len(moves)]
        ):
            steps.append(_serialize_step(position, None if move == DRAW else move, milliseconds))
    return {"deck": get_card_names(deck), "steps": steps}


def _serialize_step(position: Position, slot: int | None, milliseconds: int | None) -> ReplayStep:
    return {
        "slot": slot,
        "milliseconds": milliseconds,
        "tableau": position.tableau(),
        "playable": position.playable_slots(),
        "waste": NAMES[position.waste],
        "stock_left": position.stock_left,
        "streak": position.streak,
        "score": position.points(ended=False).total,
    }
