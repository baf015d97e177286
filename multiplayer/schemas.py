"""Response schemas of duels."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict, cast
from uuid import UUID

from pydantic import Field

from accounts.models import Player
from accounts.schemas import PublicPlayer, serialize_public_player
from games.results import Result
from multiplayer import models
from multiplayer.models import DuelStatus
from multiplayer.outcomes import FirstGames, Outcome, Side, get_outcome, get_side, load_first_games

DELETED_PLAYER: PublicPlayer = {"id": UUID(int=0), "name": "Deleted player"}


class Duel(TypedDict):
    id: UUID
    status: DuelStatus
    role: Literal["challenger", "opponent"]
    date: Annotated[dt.date | None, Field(description="Of the deal, if it is a daily.")]
    wrap: bool
    me: Result
    them: Annotated[Result, Field(description="A deleted player has the nil UUID as `player.id`.")]
    game_id: Annotated[UUID | None, Field(description="My game on the deal.")]
    outcome: Annotated[Outcome | None, Field(description="Mine, once both games have ended.")]
    rematch_of: UUID | None
    created_at: dt.datetime
    expires_at: Annotated[dt.datetime, Field(description="When the duel disappears, if it is still pending.")]


def serialize_duels(player_id: int, duels: Sequence[models.Duel]) -> list[Duel]:
    games = load_first_games(duels)
    return [_serialize_duel(player_id, duel, games) for duel in duels]


def _serialize_duel(player_id: int, duel: models.Duel, games: FirstGames) -> Duel:
    is_challenger = duel.challenger_id == player_id
    player, other = (duel.challenger, duel.opponent) if is_challenger else (duel.opponent, duel.challenger)
    own_game = games.get((duel.deal_id, player_id))
    own_side, other_side = get_side(duel, player_id, games), get_side(duel, other.id if other else None, games)
    if is_challenger and duel.status != "accepted":
        # The opponent may have played this deal outside the duel. That game stays private until they accept.
        other_side = Side()
    return {
        "id": duel.id,
        "status": cast(DuelStatus, duel.status),
        "role": "challenger" if is_challenger else "opponent",
        "date": duel.deal.date,
        "wrap": duel.deal.wrap,
        "me": serialize_side(player, own_side),
        "them": serialize_side(other, other_side),
        "game_id": own_game.id if own_game else None,
        "outcome": get_outcome(duel, player_id, games),
        "rematch_of": duel.rematch_of_id,
        "created_at": duel.created_at,
        "expires_at": duel.expires_at,
    }


def serialize_side(player: Player | None, side: Side) -> Result:
    public_player = serialize_public_player(player) if player else DELETED_PLAYER
    return {"player": public_player, "status": side.status, "score": side.score}
