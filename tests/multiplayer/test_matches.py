import datetime as dt

import orjson
import pytest
from django.core.management import call_command

from accounts.players import set_banned
from challenges import match_deals
from challenges.models import Deal, PooledDeal
from leaderboard.cache_maintenance import sync_board_caches
from leaderboard.models import Standing
from multiplayer import tasks
from multiplayer.matches import MAX_OPEN_SEATS
from multiplayer.models import Match, Rating
from tests.support.api_client import ApiClient, find_winning_moves, get_deck
from tests.support.matches import (
    create_invite,
    create_player,
    get_game,
    get_match,
    get_rating,
    list_event_types,
    play_rated_match,
    seek_match,
)
from tests.support.times import DAY, HOUR, MILLISECOND
from tripeaks.fairness.verification import verify_proof
from tripeaks.moves import DRAW
from tripeaks.rules import replay_moves

MINUTE = dt.timedelta(minutes=1)


def test_a_rated_match_from_the_open_seat_to_the_replay(rivals):
    ada, bea = rivals
    match = seek_match(ada)
    assert (match["status"], match["them"], match["me"]["status"]) == ("waiting", None, "playing")
    won = ada.win_game(get_game(ada, match))
    joined = seek_match(bea)
    assert (joined["id"], joined["status"], joined["rated"]) == (match["id"], "playing", True)
    assert joined["them"] == {"player": match["me"]["player"], "status": None, "score": None, "progress": None}
    lost = bea.lose_game(get_game(bea, match))

    winner_view, loser_view = get_match(ada, match), get_match(bea, match)
    assert (winner_view["status"], winner_view["outcome"], loser_view["outcome"]) == ("finished", "won", "lost")
    assert (winner_view["them"]["score"], loser_view["them"]["score"]) == (lost["score"], won["score"])
    assert winner_view["rating_change"] == get_rating(ada) - 1500 == 1500 - get_rating(bea) > 0
    assert (list_event_types(ada), list_event_types(bea)) == (["match.joined", "match.finished"], ["match.finished"])
    assert bea.get(f"/friends/{ada.id}/record")["losses"] == 1
    replay = bea.get(f"/matches/{match['id']}/replay")
    assert replay["them"]["moves"] == ada.get(f"/games/{won['id']}/moves")["moves"]
    assert [move["type"] for move in replay["me"]["moves"]] == ["draw"]
    assert "match deal" in verify_proof(
        orjson.dumps(bea.get(f"/games/{lost['id']}/proof")).decode(), match["commitment"]
    )


def test_split_times_follow_my_draws_and_waiting_reveals_nothing(rivals, clock):
    ada, bea = rivals
    match = seek_match(ada)
    won = ada.win_game(get_game(ada, match))
    moves, deck = find_winning_moves(won), get_deck(won)
    seek_match(bea)
    game = get_game(bea, match)
    draw_indexes = [index for index, move in enumerate(moves) if move == DRAW]
    for draw_count, index in enumerate(draw_indexes[:3]):
        before = get_match(bea, match)["them"]
        clock.shift(MINUTE)
        assert get_match(bea, match)["them"] == before
        game = bea.play(game, [DRAW])
        position = replay_moves(deck, True, moves[:index])
        expected = {"draws": draw_count, "score": position.points(ended=False).total, "cards_left": position.cards_left}
        assert get_match(bea, match)["them"] == before | {"progress": expected}


def test_a_game_lasts_ten_minutes_whatever_its_moves_and_a_read_settles_the_match(rivals, clock):
    ada, bea = rivals
    match = seek_match(ada)
    seek_match(bea)
    ada.win_game(get_game(ada, match))
    clock.shift(10 * MINUTE - MILLISECOND)
    bea.play(get_game(bea, match), [DRAW])
    assert get_match(ada, match)["status"] == "playing"
    clock.shift(MILLISECOND)
    assert get_rating(ada) > 1500
    assert get_match(ada, match)["them"]["status"] == "expired"


def test_an_open_seat_expires_after_three_days(rivals, clock):
    ada, bea = rivals
    match = seek_match(ada)
    clock.shift(3 * DAY)
    assert seek_match(bea)["id"] != match["id"]
    tasks.settle_matches()
    assert Match.objects.get(id=match["id"]).status == "expired"
    assert (list_event_types(ada), get_rating(ada)) == (["match.expired"], 1500)
    ada.get(f"/games/{match['game_id']}/proof")


def test_an_unplayed_seat_forfeits_even_to_a_resignation_and_for_good(rivals, clock):
    ada, bea = rivals
    match = create_invite(ada)
    bea.post("/matches/join", {"code": f" {match['url'].lower()}?utm_source=chat "})
    game = ada.resign(get_game(ada, match))
    clock.shift(DAY)
    assert bea.get_error("POST", f"/matches/{match['id']}/start") == (409, "match_over")
    bea.win_game(bea.start("shared", code=ada.share(game)))
    assert [get_match(player, match)["outcome"] for player in rivals] == ["won", "lost"]
    assert get_rating(ada) == 1500


def test_a_match_that_nobody_plays_expires(rivals, clock):
    ada, bea = rivals
    match = bea.post("/matches/join", {"code": create_invite(ada)["code"]})
    clock.shift(DAY)
    assert (get_match(bea, match)["status"], get_match(bea, match)["outcome"]) == ("expired", None)


def test_an_invite_to_a_friend_admits_no_other_player(player, friend, other):
    assert create_invite(player, other, expect=409)["code"] == "not_friends"
    match = create_invite(player, friend)
    assert (match["invitee"]["id"], match["game_id"], match["rated"]) == (friend.id, None, False)
    assert other.get_error("POST", "/matches/join", {"code": match["code"]}) == (404, "not_found")
    assert other.get_error("POST", f"/matches/{match['id']}/start") == (404, "not_found")
    [invitation] = friend.get("/me/home")["matches"]
    assert (invitation["role"], invitation["them"]["player"]["id"]) == ("opponent", player.id)
    assert get_game(friend, match) == get_game(friend, match)
    assert (list_event_types(player)[-1], list_event_types(friend)[-1]) == ("match.joined", "match.invited")
    assert player.get_error("DELETE", f"/matches/{match['id']}") == (409, "match_not_cancellable")


@pytest.mark.parametrize("is_withdrawn", [True, False])
def test_an_invite_can_be_withdrawn_or_declined(player, friend, is_withdrawn):
    match = create_invite(player, friend)
    for _ in range(2):
        (player if is_withdrawn else friend).call("DELETE", f"/matches/{match['id']}", expect=204)
    assert friend.get_error("POST", "/matches/join", {"code": match["code"]}) == (409, "seat_unavailable")
    assert get_match(player, match)["status"] == "cancelled"
    assert list_event_types(player).count("match.cancelled") == 1


def test_a_link_seats_one_player_and_never_a_blocked_one(rivals, other, player):
    ada, bea = rivals
    code = {"code": create_invite(ada)["code"]}
    ada.call("PUT", f"/blocks/{player.id}", expect=204)
    assert player.get_error("POST", "/matches/join", code) == (404, "not_found")
    assert ada.post("/matches/join", code)["status"] == "waiting"
    assert bea.post("/matches/join", code) == bea.post("/matches/join", code)
    assert other.get_error("POST", "/matches/join", code) == (409, "seat_unavailable")


def test_nobody_is_paired_with_themselves_or_across_a_block_or_with_a_banned_player(rivals, other):
    ada, bea = rivals
    ada.call("PUT", f"/blocks/{bea.id}", expect=204)
    seek_match(other)
    set_banned(other.load_player().id, True)
    assert [seek_match(player)["status"] for player in (ada, ada, bea, ada)] == ["waiting"] * 4


def test_pairing_takes_the_nearest_rating_and_widens_with_age(db, clock):
    def create_rated_player(rating):
        player = create_player()
        Rating.objects.create(player=player.load_player(), rating=rating)
        return player

    low, middle, high = (seek_match(create_rated_player(rating))["id"] for rating in (1000, 1300, 3000))
    assert seek_match(create_rated_player(1160))["id"] == middle
    waiting = seek_match(create_rated_player(2600))
    assert waiting["status"] == "waiting"
    clock.shift(MINUTE)
    assert seek_match(create_rated_player(1400))["id"] == low
    clock.shift(HOUR)
    assert [seek_match(create_rated_player(0))["id"] for _ in range(2)] == [waiting["id"], high]


def test_a_shared_address_or_a_repeated_pairing_is_unrated(rivals, player, other, clock):
    assert get_match(player, play_rated_match(player, other))["rated"] is False
    assert player.get("/me/rating") == {"rating": 1500, "deviation": 300, "match_count": 0}
    is_rated = []
    for pause in (DAY - MILLISECOND, DAY, DAY):
        is_rated.append(get_match(rivals[0], play_rated_match(*rivals))["rated"])
        clock.shift(pause)
    assert is_rated == [True, False, True]


def test_open_seats_are_bounded_but_a_seat_can_still_be_taken(rivals):
    ada, bea = rivals
    seats = [seek_match(ada) for _ in range(MAX_OPEN_SEATS)]
    assert seek_match(ada, expect=409)["code"] == "too_many_open_seats"
    assert seek_match(bea)["id"] in [seat["id"] for seat in seats]
    seek_match(ada)


def test_a_retried_seek_returns_the_same_match(rivals):
    for player in rivals:
        first, retry = (seek_match(player, headers={"Idempotency-Key": "1"}) for _ in range(2))
        assert first == retry
    assert Match.objects.count() == 1


def test_a_rematch_is_one_unrated_match_on_a_fresh_deal(rivals):
    ada, bea = rivals
    match = play_rated_match(ada, bea)
    rematch = bea.post(f"/matches/{match['id']}/rematch", expect=201)
    assert bea.post(f"/matches/{match['id']}/rematch") == rematch
    assert bea.get_error("POST", f"/matches/{rematch['id']}/rematch") == (409, "match_not_over")
    accepted = ada.post(f"/matches/{match['id']}/rematch")
    assert (accepted["id"], accepted["status"], accepted["rated"]) == (rematch["id"], "playing", False)
    assert accepted["commitment"] != match["commitment"]


def test_a_blocked_opponent_reaches_nobody_by_a_rematch(rivals):
    ada, bea = rivals
    match = play_rated_match(ada, bea)
    ada.call("PUT", f"/blocks/{bea.id}", expect=204)
    event_types = list_event_types(ada)
    bea.call("DELETE", f"/matches/{bea.post(f'/matches/{match["id"]}/rematch', expect=201)['id']}", expect=204)
    assert (list_event_types(ada), len(ada.get("/matches")["results"])) == (event_types, 1)


def test_deleting_an_account_does_not_avoid_a_rated_loss(rivals):
    ada, bea = rivals
    match = seek_match(ada)
    seek_match(bea)
    seek_match(bea)
    ada.win_game(get_game(ada, match))
    bea.call("DELETE", "/me", expect=204)
    finished = get_match(ada, match)
    assert (finished["outcome"], finished["them"]["status"]) == ("won", "resigned")
    assert finished["them"]["player"]["name"] == "Deleted player"
    assert get_rating(ada) == 1500 + finished["rating_change"] > 1500
    assert ada.get("/me/export")["matches"] == [finished]
    ada.call("DELETE", "/me", expect=204)
    assert not Match.objects.exists() and not Deal.objects.filter(kind="match").exists()


def test_an_unplayed_invite_goes_with_its_deal_when_its_player_is_deleted(player):
    create_invite(player)
    player.call("DELETE", "/me", expect=204)
    assert not Deal.objects.filter(kind="match").exists()


def test_a_match_with_a_banned_player_is_unrated_and_hides_their_name(rivals, clock):
    ada, bea = rivals
    match = seek_match(ada)
    seek_match(bea)
    bea.win_game(get_game(bea, match))
    set_banned(bea.load_player().id, True)
    clock.shift(HOUR)
    finished = get_match(ada, match)
    assert (finished["rated"], finished["them"]["player"]["name"], get_rating(ada)) == (False, "Deleted player", 1500)


def test_the_rating_board_follows_matches_bans_and_a_recount(rivals, other):
    def read_board():
        return [(row["player"]["id"], row["score"]) for row in ApiClient().get("/ratings")["results"]]

    ada, bea = rivals
    sync_board_caches()
    play_rated_match(ada, bea)
    expected = [(player.id, get_rating(player)) for player in rivals]
    assert (read_board(), bea.get("/ratings/me")["rank"], other.get("/ratings/me")["rank"]) == (expected, 2, None)
    set_banned(ada.load_player().id, True)
    assert read_board() == expected[1:]
    set_banned(ada.load_player().id, False)
    Standing.objects.filter(player=bea.load_player()).update(score=9999)
    call_command("rebuild_boards", "ratings")
    assert read_board() == expected


def test_the_task_fills_the_pool_and_each_deal_is_used_once(rivals, monkeypatch):
    monkeypatch.setattr(match_deals, "POOL_SIZE", 2)
    monkeypatch.setattr(match_deals, "FILL_SECONDS", 600)
    match_deals.fill_pool()
    pooled = {bytes(deal.commitment).hex() for deal in Deal.objects.filter(kind="match")}
    commitments = [seek_match(rivals[0])["commitment"] for _ in range(3)]
    assert (set(commitments[:2]), len(set(commitments)), PooledDeal.objects.count()) == (pooled, 3, 0)


def test_the_deadline_does_not_reveal_that_the_opponent_has_finished(db, clock):
    ada, bea = create_player(), create_player()
    match = seek_match(ada)
    clock.shift(dt.timedelta(minutes=5))
    seek_match(bea)
    own_deadline = get_game(ada, match)["expires_at"]
    assert get_match(ada, match)["expires_at"] == own_deadline
    bea.lose_game(get_game(bea, match))
    assert get_match(ada, match)["expires_at"] == own_deadline


def test_a_game_cannot_start_late_while_the_opponent_is_playing(db, clock):
    ada, bea = create_player(), create_player()
    match = create_invite(ada)
    bea.post("/matches/join", {"code": match["code"]})
    clock.shift(dt.timedelta(days=1, minutes=-1))
    get_game(ada, match)
    clock.shift(dt.timedelta(minutes=1))
    assert bea.post(f"/matches/{match['id']}/start", expect=409)["code"] == "match_over"
