from typing import Annotated, Literal, TypedDict
from uuid import UUID, uuid4

from pydantic import Field

from accounts.authentication import PlayerView
from accounts.idempotency import create_once
from accounts.views.friends import get_active_player
from challenges.schemas import Opening, serialize_opening
from common.pagination import Page, PageQuery, paginate_descending
from common.pools import Pool
from common.problems import Problem
from common.responses import RenderedResponse, build_etag_response, build_response
from common.validation import Body
from common.views import operation
from games.factory import GameFactory
from games.models import Game
from games.records import load_records
from games.results import Result
from games.schemas import MadeMove, serialize_move_history
from multiplayer import matches, models
from multiplayer.match_schemas import Match, serialize_matches
from multiplayer.matchmaking import seek_match
from multiplayer.models import MatchStatus


class SeekRated(Body):
    """A rated match against whoever is nearest in rating. It starts my game."""

    kind: Literal["rated"]


class Invite(Body):
    """An unrated match, for a friend or else for whoever has its code."""

    kind: Literal["invite"]
    player_id: UUID | None = None


NewMatch = Annotated[SeekRated | Invite, Field(discriminator="kind")]


class MatchCode(Body):
    code: str = Field(max_length=2000, examples=["AB01CD23EF45"])
    """As it was typed or pasted, or the whole link."""


class MatchQuery(PageQuery):
    status: MatchStatus | None = None


type MatchPage = Page[Match]


class ReplaySide(Result):
    moves: Annotated[list[MadeMove], Field(description="Empty if the player did not play, or was deleted.")]


class MatchReplay(TypedDict):
    opening: Opening
    me: ReplaySide
    them: ReplaySide


class BaseMatchView(PlayerView):
    def get_match(self, match_id: UUID) -> models.Match:
        return matches.get_match(self.player.id, match_id)

    def load_serialized_match(self, match_id: UUID) -> Match:
        return serialize_matches(self.player.id, [self.get_match(match_id)])[0]

    def build_game_factory(self, game_id: UUID | None = None) -> GameFactory:
        return GameFactory(self.player.id, self.client_address, game_id or uuid4())


class MatchListView(BaseMatchView):
    @operation("listMatches", 200, 304, pool=Pool.FAST)
    def get(self, query: MatchQuery) -> RenderedResponse[MatchPage]:
        """My matches and invitations, latest first"""
        rows = matches.select_matches(self.player.id).filter(**({"status": query.status} if query.status else {}))
        page = paginate_descending(self.request, query, rows, "created_at")
        return build_etag_response(
            {"next": page["next"], "results": serialize_matches(self.player.id, page["results"])}
        )

    @operation(
        "createMatch",
        201,
        errors=["not_found", "not_friends", "too_many_open_seats", "rate_limited"],
        idempotency_key=True,
    )
    def post(self, body: NewMatch) -> Match:
        """Play a rated match, or invite someone

        Send an Idempotency-Key: without one, a retry makes a second match.
        """

        def create_match(reserved_id: UUID) -> tuple[models.Match, bool]:
            if isinstance(body, SeekRated):
                return seek_match(self.build_game_factory(reserved_id), reserved_id), True
            friend_id = get_active_player(public_id=body.player_id).id if body.player_id else None
            return matches.create_invite(self.player.id, reserved_id, friend_id), True

        match, _ = create_once(self.request, self.player.id, body, _find_created_match, create_match)
        return self.load_serialized_match(match.id)


def _find_created_match(reserved_id: UUID) -> models.Match | None:
    """A seeker who takes an open seat creates no match, so the reserved id is also that of their game."""
    by_game = models.Match.objects.filter(deal__games=reserved_id)
    return models.Match.objects.filter(id=reserved_id).first() or by_game.first()


class JoinMatchView(BaseMatchView):
    @operation("joinMatch", pool=Pool.FAST, errors=["not_found", "seat_unavailable"])
    def post(self, body: MatchCode) -> Match:
        """Take the open seat of an invite match

        If I already have a seat, nothing changes.
        """
        match = matches.join_match(matches.find_invite(self.player.id, body.code).id, self.player.id)
        return self.load_serialized_match(match.id)


class MatchView(BaseMatchView):
    @operation("getMatch", 200, 304, pool=Pool.FAST)
    def get(self, match_id: UUID) -> RenderedResponse[Match]:
        """One of my matches"""
        return build_etag_response(self.load_serialized_match(match_id))

    @operation("cancelMatch", 204, pool=Pool.FAST, errors=["match_not_cancellable"])
    def delete(self, match_id: UUID) -> None:
        """Withdraw or decline an invite whose second seat is open"""
        matches.cancel_invite(self.get_match(match_id).id)


class StartMatchView(BaseMatchView):
    @operation("startMatch", pool=Pool.FAST, errors=["seat_unavailable", "match_over", "rate_limited"])
    def post(self, match_id: UUID) -> Match:
        """Start my game, which lasts 10 minutes

        It is `game_id`. An invited friend also takes the seat. If the game exists, nothing changes.
        """
        matches.start_match_game(self.get_match(match_id), self.build_game_factory())
        return self.load_serialized_match(match_id)


class MatchRematchView(BaseMatchView):
    @operation(
        "requestMatchRematch",
        201,
        200,
        errors=["match_not_over", "seat_unavailable", "too_many_open_seats", "rate_limited"],
        idempotency_key=True,
    )
    def post(self, match_id: UUID) -> RenderedResponse[Match]:
        """Invite my opponent to an unrated match on a fresh deal

        If either player has already asked, the response is 200 with that match, and I have a seat in it.
        """
        match, player_id = self.get_match(match_id), self.player.id
        rematch, is_new = create_once(
            self.request,
            player_id,
            None,
            _find_created_match,
            lambda reserved_id: matches.request_rematch(match, player_id, reserved_id),
        )
        return build_response(self.load_serialized_match(rematch.id), 201 if is_new else 200)


class MatchReplayView(BaseMatchView):
    @operation("getMatchReplay", pool=Pool.FAST, errors=["match_not_over"])
    def get(self, match_id: UUID) -> MatchReplay:
        """Both players' moves, once the match has finished"""
        match = self.get_match(match_id)
        [state] = serialize_matches(self.player.id, [match])
        if match.status != "finished" or state["them"] is None:
            raise Problem("match_not_over")
        games = load_records(Game.objects.filter(deal=match.deal_id, mode="match"))
        moves = {game.player_id == self.player.id: serialize_move_history(game)["moves"] for game in games}
        them = state["them"]
        return {
            "opening": serialize_opening(bytes(match.deal.deck), match.deal.wrap),
            "me": {**state["me"], "moves": moves.get(True, [])},
            "them": {
                "player": them["player"],
                "status": them["status"],
                "score": them["score"],
                "moves": moves.get(False, []),
            },
        }
