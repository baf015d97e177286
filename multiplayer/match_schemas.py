"""Response schemas of matches and ratings."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict, cast
from uuid import UUID

from pydantic import Field

from accounts.models import Player
from accounts.schemas import PublicPlayer, serialize_public_player
from common.codes import build_code_url
from games.models import Game
from games.results import Result
from multiplayer import models
from multiplayer.models import MatchKind, MatchStatus
from multiplayer.outcomes import FirstGames, Outcome, Side, get_game, get_outcome, get_side, load_first_games
from multiplayer.progress import Progress, compute_progress
from multiplayer.ratings import get_rating
from multiplayer.schemas import serialize_side
from multiplayer.settlement import START_TIMEOUT


class MatchOpponent(Result):
    """`status` and `score` are null until my game has ended. A deleted or banned player has the nil UUID as id."""

    progress: Progress | None


class Match(TypedDict):
    id: UUID
    kind: MatchKind
    status: MatchStatus
    role: Annotated[Literal["challenger", "opponent"], Field(description="The challenger has the first seat.")]
    rated: Annotated[bool, Field(description="Final once the match has finished.")]
    code: Annotated[str | None, Field(description="Of an invite match.")]
    url: Annotated[str | None, Field(description="The code as a link.")]
    commitment: str
    game_id: Annotated[UUID | None, Field(description="My game, once I have started it.")]
    me: Result
    them: Annotated[MatchOpponent | None, Field(description="Null while the seat that I offered is open.")]
    invitee: Annotated[PublicPlayer | None, Field(description="Whom the open seat is reserved for.")]
    outcome: Annotated[Outcome | None, Field(description="Mine. Null until finished, and while a score is voided.")]
    rating_change: Annotated[int | None, Field(description="Mine. Null unless it is in effect.")]
    rematch_of: UUID | None
    created_at: dt.datetime
    expires_at: Annotated[
        dt.datetime, Field(description="The next deadline that I may know of, or when the match ended.")
    ]


class Rating(TypedDict):
    rating: int
    deviation: Annotated[int, Field(description="The uncertainty of the rating. It falls with each match.")]
    match_count: int


def serialize_rating(player_id: int) -> Rating:
    rating = get_rating(player_id)
    return {"rating": rating.rating, "deviation": round(rating.deviation), "match_count": rating.match_count}


def serialize_matches(player_id: int, matches: Sequence[models.Match]) -> list[Match]:
    games = load_first_games(matches)
    return [_serialize_match(player_id, match, games) for match in matches]


def _serialize_match(player_id: int, match: models.Match, games: FirstGames) -> Match:
    assert match.deal.commitment
    is_challenger = match.challenger_id == player_id
    player = match.challenger if is_challenger else match.opponent or match.invitee
    own_game = get_game(match, player_id, games)
    return {
        "id": match.id,
        "kind": cast(MatchKind, match.kind),
        "status": cast(MatchStatus, match.status),
        "role": "challenger" if is_challenger else "opponent",
        "rated": match.rated,
        "code": match.code,
        "url": match.code and build_code_url("match", match.code),
        "commitment": match.deal.commitment.hex(),
        "game_id": own_game.id if own_game else None,
        "me": serialize_side(player, get_side(match, player_id, games)),
        "them": None if is_challenger and not match.paired_at else _serialize_opponent(player_id, match, games),
        "invitee": serialize_public_player(match.invitee) if match.invitee and not match.invitee.is_banned else None,
        "outcome": get_outcome(match, player_id, games),
        "rating_change": match.get_rating_change(player_id),
        "rematch_of": match.rematch_of_id,
        "created_at": match.created_at,
        "expires_at": _get_visible_deadline(match, own_game),
    }


def _get_visible_deadline(match: models.Match, own_game: Game | None) -> dt.datetime:
    """Until my game has ended, the stored deadline would reveal whether the opponent's has."""
    if match.status != "playing" or match.paired_at is None or (own_game and own_game.status != "playing"):
        return match.expires_at
    return own_game.expires_at if own_game else match.paired_at + START_TIMEOUT


def _serialize_opponent(player_id: int, match: models.Match, games: FirstGames) -> MatchOpponent:
    other = match.opponent if match.challenger_id == player_id else match.challenger
    is_visible = match.status == "finished" or get_side(match, player_id, games).has_ended
    side = get_side(match, match.get_other_id(player_id), games) if is_visible else Side()
    return {**serialize_side(hide_banned(other), side), "progress": compute_progress(match, player_id, games)}


def hide_banned(player: Player | None) -> Player | None:
    return None if player and player.is_banned else player
