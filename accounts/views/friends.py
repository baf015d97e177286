from typing import Annotated, Literal, TypedDict
from uuid import UUID

from django.db import transaction
from pydantic import Field

from accounts import friends, rate_limits
from accounts.authentication import PlayerView
from accounts.friends import State
from accounts.idempotency import is_retry
from accounts.lookup import find_active_player
from accounts.models import Player, Relation
from accounts.schemas import Contact, NameQuery, PublicPlayer, list_contacts, serialize_public_player
from common.pools import Pool
from common.problems import build_not_found_problem, build_validation_problem
from common.responses import RenderedResponse, build_etag_response, build_response
from common.validation import Body
from common.views import operation

MAX_REQUESTS_LISTED = 100


class FriendRequest(Body):
    """One of the two fields."""

    player_id: UUID | None = None
    name: NameQuery | None = None


class Friendship(TypedDict):
    player: PublicPlayer
    state: Literal["requested", "friend"]


class FriendLists(TypedDict):
    friends: list[Contact]
    incoming: Annotated[list[Contact], Field(description=f"The latest {MAX_REQUESTS_LISTED} requests to me.")]
    outgoing: list[Contact]
    blocked: list[Contact]


def list_incoming_requests(player_id: int) -> list[Contact]:
    return list_contacts(friends.get_incoming_requests(player_id), "player", MAX_REQUESTS_LISTED)


def get_friend_lists(player_id: int) -> FriendLists:
    return {
        "friends": list_contacts(friends.get_relations(player_id, State.FRIEND), "other"),
        "incoming": list_incoming_requests(player_id),
        "outgoing": list_contacts(friends.get_relations(player_id, State.REQUESTED), "other"),
        "blocked": list_contacts(friends.get_relations(player_id, State.BLOCKED), "other"),
    }


def get_active_player(**filters: object) -> Player:
    if player := Player.objects.filter(is_banned=False, is_staff=False, **filters).first():
        return player
    raise build_not_found_problem("player")


class FriendListView(PlayerView):
    @operation("listFriends", 200, 304, pool=Pool.FAST)
    def get(self) -> RenderedResponse[FriendLists]:
        """My friends, requests and blocks"""
        return build_etag_response(get_friend_lists(self.player.id))


class FriendView(PlayerView):
    @operation("removeFriend", 204, pool=Pool.FAST)
    def delete(self, player_id: UUID) -> None:
        """Remove a friend, or withdraw a request"""
        friends.remove_friend(self.player.id, get_active_player(public_id=player_id).id)


class FriendRequestView(PlayerView):
    @operation(
        "requestFriend",
        201,
        200,
        pool=Pool.FAST,
        errors=["not_found", "player_blocked", "too_many_friends", "rate_limited"],
        idempotency_key=True,
    )
    def post(self, body: FriendRequest) -> RenderedResponse[Friendship]:
        """Ask to be friends

        If they have already asked, the two become friends. Asking again changes nothing and answers 200.
        """
        if (body.player_id is None) == (body.name is None):
            raise build_validation_problem(("player_id", "Send either player_id or name."))
        if body.player_id is not None:
            other = Player.objects.filter(public_id=body.player_id, is_banned=False, is_staff=False).first()
        else:
            other = find_active_player(body.name or "")
        # A repeated request does not count against the rate limit. A lookup of an unknown name does.
        if other is None or not Relation.objects.filter(player_id=self.player.id, other=other).exists():
            rate_limits.PLAYER_LOOKUPS.consume(self.player.id)
            rate_limits.INVITATIONS.consume(self.player.id)
        if other is None:
            raise build_not_found_problem("player")
        with transaction.atomic():
            # A delayed retry must not recreate a request that was declined or withdrawn.
            if is_retry(self.request, self.player.id, body):
                are_friends = friends.are_friends(self.player.id, other.id)
                return build_response(
                    {"player": serialize_public_player(other), "state": "friend" if are_friends else "requested"}
                )
            state, is_new = friends.request_friendship(self.player.id, other.id)
        return build_response({"player": serialize_public_player(other), "state": state}, 201 if is_new else 200)


class AcceptFriendView(PlayerView):
    @operation("acceptFriend", pool=Pool.FAST, errors=["player_blocked", "too_many_friends"])
    def post(self, player_id: UUID) -> Friendship:
        """Accept a friend request"""
        other = get_active_player(public_id=player_id)
        friends.accept_request(self.player.id, other.id)
        return {"player": serialize_public_player(other), "state": "friend"}


class DeclineFriendView(PlayerView):
    @operation("declineFriend", 204, pool=Pool.FAST)
    def post(self, player_id: UUID) -> None:
        """Decline a friend request"""
        friends.decline_request(self.player.id, get_active_player(public_id=player_id).id)


class BlockView(PlayerView):
    @operation("blockPlayer", 204, pool=Pool.FAST, errors=["too_many_friends"])
    def put(self, player_id: UUID) -> None:
        """Block a player

        Ends the friendship, hides their requests and withdraws the duels that wait. They are not told.
        """
        friends.block_player(self.player.id, get_active_player(public_id=player_id).id)

    @operation("unblockPlayer", 204, pool=Pool.FAST)
    def delete(self, player_id: UUID) -> None:
        """Unblock a player"""
        friends.unblock_player(self.player.id, get_active_player(public_id=player_id).id)
