"""Every operation of the API and every admin list, over HTTP. Import this module after `django.setup()`."""

import secrets
import time
from collections import defaultdict

import httpx
from django_otp.oath import totp

from accounts import mail
from accounts.models import PendingMail, Player
from audit.staff import add_staff
from benchmarks.stack import PROXY_HEADERS
from challenges import days
from games.models import Game
from tests.support.api_client import PASSWORD, SORTED_DECK, build_move_request, find_winning_moves


class TimingClient:
    """Records each request's duration under a label that starts with its `operationId`."""

    def __init__(self, url):
        self.http = httpx.Client(base_url=url, headers=PROXY_HEADERS, trust_env=False, timeout=120)
        self.seconds, self.headers = defaultdict(list), {}

    def __call__(self, label, token, request, body=None):
        method, path = request.split(" ", 1)
        headers = {"Authorization": f"Bearer {token}"} if token else self.headers
        started_at = time.perf_counter()
        response = self.http.request(method, path if path[0] == "/" else f"/api/v1/{path}", json=body, headers=headers)
        self.seconds[label].append(time.perf_counter() - started_at)
        assert response.is_success, (label, response.text)
        self.cookies = response.cookies
        return response.json() if response.headers.get("Content-Type") == "application/json" else None


def get_mail_token(name, kind):
    pending = PendingMail(player=Player.objects.get(username=name), kind=kind)
    return mail._compose_mail(pending)[1].split("/#/")[1].split()[0].partition("/")[2]


def call_account_operations(call):
    name = secrets.token_hex(8)
    credentials, email = {"username": name, "password": PASSWORD}, f"{name}@example.com"
    token = call("register", None, "POST auth/register", credentials)["token"]
    call("logOut", call("logIn", None, "POST auth/login", credentials)["token"], "POST auth/logout")
    call("setEmail", token, "PUT me/email", {"password": PASSWORD, "email": email})
    call("verifyEmail", None, "POST auth/verify-email", {"token": get_mail_token(name, "verify")})
    call("changePassword", token, "POST me/password", {"password": PASSWORD, "new_password": PASSWORD})
    call("requestPasswordReset", None, "POST auth/forgot-password", {"email": email})
    reset = {"token": get_mail_token(name, "reset"), "new_password": PASSWORD}
    token = call("resetPassword", None, "POST auth/reset-password", reset)["token"]
    call("revokeToken", token, f"DELETE me/tokens/{call('listTokens', token, 'GET me/tokens')['results'][0]['id']}")


def call_game_operations(call, history_token):
    """Call the game, friend and duel operations as a new guest. Return the guest's won ranked game."""
    session = call("createGuest", None, "POST auth/guest")
    guest_token, guest_id, history_player_id = (
        session["token"],
        session["player"]["id"],
        call("getMe", history_token, "GET me")["id"],
    )
    won_game = call("startGame daily", guest_token, "POST games", {"mode": "daily"})
    winning_moves = find_winning_moves(won_game)
    for seq, move in enumerate(winning_moves):
        label = "makeMoves winning" if seq == len(winning_moves) - 1 else "makeMoves"
        call(label, guest_token, f"POST games/{won_game['id']}/moves", build_move_request(seq, [move]))
    call("getGameResult", guest_token, f"GET games/{won_game['id']}/result")
    call(
        "getShare of a daily",
        guest_token,
        f"GET shares/{call('shareGame', guest_token, 'POST games/' + won_game['id'] + '/share')['code']}",
    )
    call("reportScore", history_token, "POST reports", {"game_id": won_game["id"], "reason": "Too good."})

    for label in ("declineFriend", "acceptFriend"):
        call("requestFriend", guest_token, "POST friend-requests", {"player_id": history_player_id})
        call(label, history_token, f"POST friend-requests/{guest_id}/{label.removesuffix('Friend')}")
    game = call("startGame practice", history_token, "POST games", {"mode": "practice", "winnable": True})
    call("resignGame", history_token, f"POST games/{game['id']}/resign")
    duel = call("createDuel", history_token, "POST duels", {"game_id": game["id"], "player_id": guest_id})["id"]
    call(
        "resignGame",
        guest_token,
        f"POST games/{call('acceptDuel', guest_token, f'POST duels/{duel}/accept')['game_id']}/resign",
    )
    call("getDuel", history_token, f"GET duels/{duel}")
    call(
        "declineDuel",
        history_token,
        f"POST duels/{call('requestRematch', guest_token, f'POST duels/{duel}/rematch')['id']}/decline",
    )
    call("removeFriend", history_token, f"DELETE friends/{guest_id}")
    call("blockPlayer", history_token, f"PUT blocks/{guest_id}")
    call("unblockPlayer", history_token, f"DELETE blocks/{guest_id}")
    return won_game


def call_history_operations(call, history_token, round_index):
    date = days.get_today() - (1 + round_index) * days.DAY
    game = call("listGames of a date", history_token, f"GET games?mode=daily&date={date}")["results"][0]["id"]
    duels = call("listDuels", history_token, "GET duels")["results"]
    opponent_id = duels[-1]["them"]["player"]["id"]
    reads = {
        "getTime": "time",
        "getToday": "daily",
        "getDaily": f"daily/{date}",
        "getDailyProof": f"daily/{date}/proof",
        "getDaySummary": f"daily/{date}/summary",
        "listCommitments": "daily/commitments",
        "getNextDeal": "me/next-deal",
        "getStatistics": "me/stats",
        "getCalendar": f"me/calendar/{date:%Y-%m}",
        "exportMe": "me/export",
        "listGames": "games",
        "getGame": f"games/{game}",
        "listMoves": f"games/{game}/moves",
        "getGameProof": f"games/{game}/proof",
        "getGameReview": f"games/{game}/review",
        "listFriends": "friends",
        "getInbox": "inbox",
        "getHeadToHead": f"friends/{opponent_id}/record",
        "getBoard": "leaderboards/all-time",
        "getBoard from SQL": f"leaderboards/daily/{date - 10 * days.DAY}",
        "getMyStanding": "leaderboards/all-time/me",
        "getFriendsStanding": "leaderboards/all-time/friends",
    }
    for label, path in reads.items():
        call(label, history_token, f"GET {path}")
    call("startGame archive", history_token, "POST games", {"mode": "archive", "date": str(date)})
    call("startGame custom", history_token, "POST games", {"mode": "custom", "deck": SORTED_DECK})
    call("updateMe", history_token, "PATCH me", {"name": secrets.token_hex(8)})


def call_staff_operations(call, history_token, open_game):
    name = secrets.token_hex(8)
    code = f"{totp(add_staff(name, PASSWORD, 'admin').bin_key):06}"
    session = call("staffLogin", None, "POST staff/login", {"username": name, "password": PASSWORD, "code": code})
    call.headers = {
        # Set explicitly, because httpx does not send `Secure` cookies over HTTP.
        "Cookie": "; ".join(f"{key}={value}" for key, value in call.cookies.items()),
        "X-CSRFToken": session["csrf_token"],
        "Origin": str(call.http.base_url).replace("http:", "https:").rstrip("/"),
    }
    history_player_id = call("getMe", history_token, "GET me")["id"]
    game = Game.objects.filter(player__public_id=history_player_id, ranked=True, status="won").latest("date").id
    reads = {
        "getStaffSession": "staff/me",
        "listFlaggedGames": "staff/queue",
        "searchRankedGames": "staff/games?min_score=200",
        "searchRankedGames of a player": f"staff/games?player={history_player_id}",
        "searchPlayers": "staff/players?player=sim",
        "listStaffLog": "staff/log",
        "getDossier": f"staff/games/{game}",
        "admin game": f"/admin/games/{game}/",
        "admin queue as CSV": "/admin/queue.csv",
        **{f"admin {page}": f"/admin/{page}/" for page in ("queue", "games", "players", "log")},
    }
    for label, path in reads.items():
        call(label, None, f"GET {path}")
    call("unsealDossier", None, f"POST staff/games/{open_game['id']}/unseal", {"reason": "Timing it."})
    for action in ("void", "restore", "ban", "unban"):
        body = {"action": action, "reason": "Timing it.", "game_ids": [str(game)]}
        call(f"moderate {action}", None, "POST staff/actions", body)
    call("staffLogout", None, "POST staff/logout")
    call.headers = {}


def measure_endpoints(url, history_token, round_count):
    call = TimingClient(url)
    for round_index in range(round_count):
        call_account_operations(call)
        won_game = call_game_operations(call, history_token)
        call_history_operations(call, history_token, round_index)
        call_staff_operations(call, history_token, won_game)
    call("deleteMe", history_token, "DELETE me")
    paths = call.http.get("/api/schema?format=json").json()["paths"]
    operations = {operation["operationId"] for methods in paths.values() for operation in methods.values()}
    assert not (unmeasured := operations - {label.split()[0] for label in call.seconds}), (
        f"operations not measured: {unmeasured}"
    )
    return call.seconds
