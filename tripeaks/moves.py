"""A move is one byte: the slot that is played, or `DRAW`."""

from typing import Literal, TypedDict

from tripeaks.layout import SLOTS

type Move = int
DRAW: Move = SLOTS


class Play(TypedDict):
    type: Literal["play"]
    slot: int


class Draw(TypedDict):
    type: Literal["draw"]


def serialize_move(move: Move) -> Play | Draw:
    return {"type": "draw"} if move == DRAW else {"type": "play", "slot": move}


def deserialize_move(move: Play | Draw) -> Move:
    return DRAW if move["type"] == "draw" else move["slot"]
