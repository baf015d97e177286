"""Response schemas of a player's own game. No serializer here reads a face-down card."""

import datetime as dt
from typing import Annotated, Literal, TypedDict
from uuid import UUID

from pydantic import Field

from challenges import days
from challenges.schemas import CardName, Opening, Playable, Tableau, serialize_opening
from games.models import Mode, Status
from games.move_times import unpack_times
from games.records import GameRecord
from tripeaks.cards import NAMES
from tripeaks.layout import BLOCKED_SLOTS, BLOCKER_MASKS
from tripeaks.moves import DRAW
from tripeaks.rules import Position

# A `type` alias is a named OpenAPI component, so a generated client has one enum for each.
type GameMode = Mode
type GameStatus = Status


class Points(TypedDict):
    """The parts add up to the score. The penalty is 0 or negative."""

    streaks: int
    peaks: int
    clear: int
    penalty: int


class Game(TypedDict):
    id: UUID
    mode: GameMode
    date: dt.date | None
    ranked: bool
    replay: Annotated[bool, Field(description="True unless it is the player's first game on this deal.")]
    voided: Annotated[bool, Field(description="An admin has taken this score off the boards.")]
    wrap: bool
    commitment: str | None
    status: GameStatus
    seq: Annotated[int, Field(description="The number of moves made.")]
    tableau: Tableau
    waste: CardName
    stock_left: int
    playable: Playable
    score: int
    points: Points
    streak: int
    peaks_cleared: int
    started_at: dt.datetime
    ended_at: dt.datetime | None
    expires_at: dt.datetime
    reveals_at: Annotated[dt.datetime | None, Field(description="On a daily: when its proof and review open.")]


class TurnedCard(TypedDict):
    slot: int
    card: CardName


class MadeMove(TypedDict):
    seq: Annotated[int, Field(description="The game's seq before this move.")]
    type: Literal["play", "draw"]
    slot: int | None
    card: Annotated[CardName, Field(description="The card that went onto the waste.")]
    turned_up: list[TurnedCard]
    score: Annotated[int, Field(description="After this move, before any penalty.")]
    streak: int
    at: dt.datetime


class MoveHistory(TypedDict):
    opening: Opening
    moves: list[MadeMove]


def serialize_game(game: GameRecord, position: Position | None = None) -> Game:
    position = position or game.replay()
    playing = game.status == "playing"
    streaks, peaks, clear, penalty = points = position.points(ended=not playing)
    return {
        "id": game.id,
        "mode": game.mode,
        "date": game.date,
        "ranked": game.ranked,
        "replay": not game.first,
        "voided": game.voided,
        "wrap": game.wrap,
        "commitment": game.commitment.hex() if game.commitment else None,
        "status": game.status,
        "seq": len(game.moves),
        "tableau": position.tableau(),
        "waste": NAMES[position.waste],
        "stock_left": position.stock_left,
        "playable": position.playable_slots() if playing else [],
        "score": points.total,
        "points": {"streaks": streaks, "peaks": peaks, "clear": clear, "penalty": penalty},
        "streak": position.streak,
        "peaks_cleared": position.peaks_cleared,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "expires_at": game.expires_at,
        "reveals_at": days.get_reveal_time(game.date) if game.date else None,
    }


def serialize_move_history(game: GameRecord) -> MoveHistory:
    positions = Position.opening(game.deck, game.wrap).iter_positions(game.moves)
    moves: list[MadeMove] = []
    for seq, (move, position, milliseconds) in enumerate(
        zip(game.moves, positions, unpack_times(game.times), strict=True)
    ):
        turned_up_slots = (
            [slot for slot in BLOCKED_SLOTS[move] if not position.remaining & BLOCKER_MASKS[slot]]
            if move != DRAW
            else []
        )
        moves.append(
            {
                "seq": seq,
                "type": "draw" if move == DRAW else "play",
                "slot": None if move == DRAW else move,
                "card": NAMES[position.waste],
                "turned_up": [{"slot": slot, "card": NAMES[game.deck[slot]]} for slot in turned_up_slots],
                "score": position.points(ended=False).total,
                "streak": position.streak,
                "at": game.started_at + dt.timedelta(milliseconds=milliseconds),
            }
        )
    return {"opening": serialize_opening(game.deck, game.wrap), "moves": moves}
