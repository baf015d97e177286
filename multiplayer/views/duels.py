from collections.abc import Callable
from typing import Annotated, TypedDict
from uuid import UUID, uuid4

from pydantic import Field

from accounts.authentication import PlayerView
from accounts.idempotency import create_once
from accounts.schemas import Contact, PublicPlayer, serialize_public_player
from accounts.views.friends import get_active_player, list_incoming_requests
from common.pagination import Page, PageQuery, paginate_descending
from common.pools import Pool
from common.responses import RenderedResponse, build_etag_response, build_response
from common.validation import Body
from common.views import operation
from games.expiry import get_own_game
from games.factory import GameFactory
from multiplayer import duels, models
from multiplayer.duels import select_related_rows
from multiplayer.matches import settle_player_matches
from multiplayer.outcomes import count_record
from multiplayer.schemas import Duel, serialize_duels

MAX_INBOX_DUELS = 100


class NewDuel(Body):
    game_id: UUID
    """A first game of mine that has ended."""
    player_id: UUID
    """A friend."""


type DuelPage = Page[Duel]


class Inbox(TypedDict):
    """What waits for my answer."""

    friend_requests: list[Contact]
    duels: Annotated[list[Duel], Field(description=f"The latest {MAX_INBOX_DUELS}.")]


class HeadToHead(TypedDict):
    player: PublicPlayer
    wins: int
    losses: int
    ties: int


def build_inbox(player_id: int) -> Inbox:
    pending_duels = select_related_rows(duels.get_duels(player_id)).filter(opponent_id=player_id, status="pending")
    return {
        "friend_requests": list_incoming_requests(player_id),
        "duels": serialize_duels(player_id, list(pending_duels.order_by("-created_at", "id")[:MAX_INBOX_DUELS])),
    }


class BaseDuelView(PlayerView):
    def load_serialized_duel(self, duel_id: UUID) -> Duel:
        return serialize_duels(self.player.id, [duels.get_duel(self.player.id, duel_id)])[0]

    def create_duel_once(
        self, body: Body | None, create: Callable[[], tuple[models.Duel, bool]]
    ) -> RenderedResponse[Duel]:
        """Call `create` once per idempotency key, so that a delayed retry does not recreate a withdrawn duel."""
        duel, is_new = create_once(
            self.request, self.player.id, body, lambda id: models.Duel.objects.filter(id=id).first(), lambda _: create()
        )
        return build_response(self.load_serialized_duel(duel.id), 201 if is_new else 200)

    def build_game_factory(self) -> GameFactory:
        return GameFactory(self.player.id, self.client_address, uuid4())


class DuelListView(BaseDuelView):
    @operation("listDuels", 200, 304, pool=Pool.FAST)
    def get(self, query: PageQuery) -> RenderedResponse[DuelPage]:
        """My duels, latest first"""
        page = paginate_descending(
            self.request, query, select_related_rows(duels.get_duels(self.player.id)), "created_at"
        )
        return build_etag_response({"next": page["next"], "results": serialize_duels(self.player.id, page["results"])})

    @operation(
        "createDuel",
        201,
        200,
        pool=Pool.FAST,
        errors=["not_found", "not_friends", "game_not_over", "unfair_duel", "not_revealed", "rate_limited"],
        idempotency_key=True,
    )
    def post(self, body: NewDuel) -> RenderedResponse[Duel]:
        """Challenge a friend with a deal that I have finished

        Two players have one duel on a deal. If it exists, the answer is 200.
        """
        game = get_own_game(self.player.id, body.game_id)
        return self.create_duel_once(
            body, lambda: duels.create_duel(game, get_active_player(public_id=body.player_id).id)
        )


class DuelView(BaseDuelView):
    @operation("getDuel", 200, 304, pool=Pool.FAST)
    def get(self, duel_id: UUID) -> RenderedResponse[Duel]:
        """One of my duels"""
        return build_etag_response(self.load_serialized_duel(duel_id))

    @operation("withdrawDuel", 204, pool=Pool.FAST, errors=["duel_answered"])
    def delete(self, duel_id: UUID) -> None:
        """Withdraw a pending duel that I sent

        It disappears for both players.
        """
        duels.withdraw_duel(self.player.id, duel_id)


class AcceptDuelView(BaseDuelView):
    @operation("acceptDuel", pool=Pool.FAST, errors=["duel_answered", "day_closed", "rate_limited"])
    def post(self, duel_id: UUID) -> Duel:
        """Accept a duel

        Starts my game, which is `game_id`. On today's daily that is my ranked game.
        """
        duels.accept_duel(duels.get_duel(self.player.id, duel_id), self.build_game_factory())
        return self.load_serialized_duel(duel_id)


class DeclineDuelView(BaseDuelView):
    @operation("declineDuel", pool=Pool.FAST, errors=["duel_answered"])
    def post(self, duel_id: UUID) -> Duel:
        """Decline a duel"""
        duels.decline_duel(duels.get_duel(self.player.id, duel_id), self.player.id)
        return self.load_serialized_duel(duel_id)


class RematchView(BaseDuelView):
    @operation(
        "requestRematch",
        201,
        200,
        pool=Pool.FAST,
        errors=["duel_not_over", "not_friends", "rate_limited"],
        idempotency_key=True,
    )
    def post(self, duel_id: UUID) -> RenderedResponse[Duel]:
        """Ask for a rematch on a fresh deal

        If either player has already asked, the answer is 200 with that duel. After a rematch is declined, is
        withdrawn or expires, either player can ask again.
        """
        return self.create_duel_once(
            None, lambda: duels.request_rematch(duels.get_duel(self.player.id, duel_id), self.build_game_factory())
        )


class InboxView(PlayerView):
    @operation("getInbox", 200, 304, pool=Pool.FAST)
    def get(self) -> RenderedResponse[Inbox]:
        """Friend requests and duels that wait for me

        Poll it with If-None-Match.
        """
        return build_etag_response(build_inbox(self.player.id))


class HeadToHeadView(PlayerView):
    @operation("getHeadToHead", pool=Pool.FAST)
    def get(self, player_id: UUID) -> HeadToHead:
        """My record in duels and matches against one player"""
        other = get_active_player(public_id=player_id)
        settle_player_matches(self.player.id)
        record = count_record(player_id=self.player.id, other_id=other.id)
        return {
            "player": serialize_public_player(other),
            "wins": record.wins,
            "losses": record.losses,
            "ties": record.ties,
        }
