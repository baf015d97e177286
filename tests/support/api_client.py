"""A test client that calls the API as one player."""

from functools import cache
from pathlib import Path

import orjson
from django.core.signals import setting_changed
from django.test import Client
from django.test.client import ClientHandler

from accounts.models import Player
from games.models import Game
from tripeaks.cards import NAMES, get_card_names, parse_deck
from tripeaks.moves import DRAW, serialize_move
from tripeaks.rules import Position
from tripeaks.solver import solve

KNOWN_DEALS = (Path(__file__).parents[1] / "data" / "known-deals.txt").read_text().splitlines()[1:]
WORKED_DECK = parse_deck(KNOWN_DEALS[0].partition("#")[0])
"""Slots 18, 20, 26, 24, 21, 23, 14, 11 score 36. It can be won, with and without wrap."""
SORTED_DECK = list(NAMES)
PASSWORD = "three tall peaks"


@cache
def get_shared_handler():
    """Cached, because loading the middleware lists every static file and takes longer than a request."""
    handler = ClientHandler(enforce_csrf_checks=False)
    handler.load_middleware()
    return handler


setting_changed.connect(lambda **_: get_shared_handler.cache_clear(), weak=False)


class ApiClient:
    """Paths are under /api/v1. Each call checks the status (`expect`) and returns the JSON."""

    def __init__(self, token=None, address="127.0.0.1"):
        self.token, self.address = token, address
        self.id = self.name = None

    @classmethod
    def create_guest(cls, **options):
        return cls(**options)._create_session("/auth/guest", None)

    @classmethod
    def register(cls, username, email=None, **options):
        body = {"username": username, "password": PASSWORD, "email": email}
        return cls(**options)._create_session("/auth/register", body)

    def _create_session(self, path, body):
        session = self.post(path, body, expect=201)
        self.token, self.id, self.name = session["token"], session["player"]["id"], session["player"]["name"]
        return self

    def send(self, method, path, body=None, headers=None):
        """Returns the `HttpResponse`. A `body` of type bytes is sent without encoding."""
        content = body if isinstance(body, bytes) else b"" if body is None else orjson.dumps(body)
        authorization = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        client = Client(REMOTE_ADDR=self.address)
        client.handler = get_shared_handler()
        return client.generic(
            method,
            path if path.startswith("http") else f"/api/v1{path}",
            content,
            "application/json",
            headers={**authorization, **(headers or {})},
        )

    def call(self, method, path, body=None, *, expect=200, headers=None):
        response = self.send(method, path, body, headers)
        assert response.status_code == expect, response.content
        return response.json() if response.content else None

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def get_error(self, method, path, body=None, headers=None):
        """Asserts that the response is a problem document, and returns its status and error code."""
        response = self.send(method, path, body, headers)
        assert response["Content-Type"] == "application/problem+json", response.content
        assert response["Cache-Control"] == "no-store"
        problem = response.json()
        assert problem["status"] == response.status_code
        assert problem["detail"]
        return response.status_code, problem["code"]

    def start(self, mode="daily", *, expect=201, **fields):
        return self.post("/games", {"mode": mode, **fields}, expect=expect)

    def start_custom(self, deck=WORKED_DECK, **fields):
        return self.start("custom", deck=get_card_names(deck), **fields)

    def play(self, game, moves):
        """Sends one request per move, and returns the final game state."""
        for move in moves:
            game = self.post(f"/games/{game['id']}/moves", build_move_request(game["seq"], [move]))
        return game

    def win_game(self, game=None, goal="winnable"):
        """Wins `game` (default: today's daily) from its opening, by solving the deck stored in the database."""
        game = game or self.start()
        return self.play(game, find_winning_moves(game, goal))

    def resign(self, game):
        return self.post(f"/games/{game['id']}/resign")

    def lose_game(self, game=None):
        """Draws one card and resigns, so that the game counts as played."""
        return self.resign(self.play(game or self.start(), [DRAW]))

    def share(self, game):
        return self.post(f"/games/{game['id']}/share")["code"]

    def add_friend(self, other):
        self.post("/friend-requests", {"player_id": other.id}, expect=201)
        other.post(f"/friend-requests/{self.id}/accept")

    def create_duel(self, friend, game, expect=201):
        return self.post("/duels", {"game_id": game["id"], "player_id": friend.id}, expect=expect)

    def iter_pages(self, path):
        """Yields the `results` of each page, following the `next` links."""
        while path:
            page = self.get(path)
            yield page["results"]
            path = page["next"]

    def load_player(self):
        return Player.objects.get(public_id=self.id)


def build_move_request(seq, moves):
    return {"seq": seq, "moves": [serialize_move(move) for move in moves]}


def get_deck(game):
    return bytes(Game.objects.get(id=game["id"]).deal.deck)


def find_winning_moves(game, goal="winnable"):
    return solve(Position.opening(get_deck(game), game["wrap"]), goal).moves
