"""A staff client and simulated games for audit tests."""

import datetime as dt
from itertools import groupby

import orjson
from django.test import Client
from django_otp.oath import totp

from audit.backlog import process_backlog
from audit.staff import add_staff
from challenges import days
from tests.support.api_client import PASSWORD, build_move_request
from tripeaks.bots import honest_games
from tripeaks.rules import replay_moves

DATE = dt.date(2027, 1, 2)
REVEAL_TIME = days.get_reveal_time(DATE)


class StaffClient:
    """A staff API client. Its `client` also has an admin session. CSRF checks are enforced as in production."""

    def __init__(self, name, role, *, signed_in=True, **options):
        self.name, self.device = name, add_staff(name, PASSWORD, role, **options)
        self.client, self.csrf_token = Client(enforce_csrf_checks=True), ""
        if signed_in:
            self.sign_in()

    def generate_code(self):
        return f"{totp(self.device.bin_key):06}"

    def sign_in(self, expect=200, **overrides):
        session = self.post(
            "login", {"username": self.name, "password": PASSWORD, "code": self.generate_code(), **overrides}, expect
        )
        self.csrf_token = session.get("csrf_token", self.csrf_token)
        return session

    def get(self, path, expect=200, **query):
        response = self.client.get(path if path.startswith("http") else f"/api/v1/staff/{path}", query)
        assert response.status_code == expect, response.content
        return response.json()

    def post(self, path, body=None, expect=200):
        headers = {"X-CSRFToken": self.csrf_token}
        response = self.client.post(
            f"/api/v1/staff/{path}", orjson.dumps(body or {}), "application/json", headers=headers
        )
        assert response.status_code == expect, response.content
        return response.json() if response.content else None

    def moderate(self, action, *games, players=(), reason="Seen in the replay.", expect=200):
        body = {"game_ids": [game["id"] for game in games], "player_ids": [player.id for player in players]}
        return self.post("actions", {"action": action, "reason": reason, **body}, expect)

    def list_rows(self, path, **query):
        page = self.get(path, **query)
        rows = page["results"]
        while page["next"]:
            page = self.get(page["next"])
            rows += page["results"]
        return rows

    def get_page(self, path, expect=200, **query):
        response = self.client.get(f"/admin/{path}", query)
        assert response.status_code == expect
        return response.getvalue().decode()

    def submit(self, path, **form):
        return self.client.post(f"/admin/{path}", {**form, "csrfmiddlewaretoken": self.csrf_token}, follow=True)


def play_simulated_game(player, clock, simulated):
    """Play today's daily through the API, with the request batching and timing of `simulated`."""
    game, now = player.start(), 0
    for time, request in groupby(
        zip(simulated.times, simulated.moves, strict=True), key=lambda timed_move: timed_move[0]
    ):
        clock.shift(dt.timedelta(milliseconds=time - now))
        now = time
        game = player.post(f"/games/{game['id']}/moves", build_move_request(game["seq"], [move for _, move in request]))
    return game


def simulate_honest_game(deck, *, won=True, seed=1, kind="careful"):
    games = honest_games(deck, 5000, seed, [kind])
    return next(game for game in games if (replay_moves(deck, True, game.moves).outcome() == "won") == won)


def apply_script_timing(simulated, milliseconds=50):
    return simulated._replace(times=[milliseconds * index for index in range(len(simulated.moves))])


def run_audit():
    process_backlog(seconds=600)


def advance_to_reveal(clock, *staff):
    """Advance the clock to the reveal and sign `staff` in again, because their sessions expire before then."""
    clock.move_to(REVEAL_TIME)
    for member in staff:
        member.sign_in()


def get_signals(row):
    return {evidence["signal"] for evidence in row["evidence"]}


def get_board_player_ids(player, name=f"daily/{DATE}"):
    return [row["player"]["id"] for row in player.get(f"/leaderboards/{name}")["results"]]
