"""The WebSocket, on real web processes."""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from events.registrations import MAX_SOCKETS_PER_PLAYER
from server.websocket.connection import MAX_MESSAGES
from tests.servers import run_postgres, run_redis
from tests.support.processes import run_command, run_server, wait_until
from tests.support.remote import query_database
from tests.support.sockets import RemotePlayer, Socket

pytestmark = pytest.mark.slow

DRAW_MOVES = [{"type": "draw"}]


@pytest.fixture(
    scope="module",
    params=[pytest.param("embedded", marks=pytest.mark.once), pytest.param("servers", marks=pytest.mark.servers)],
)
def site(request, tmp_path_factory):
    """Two web instances on one database, with no Celery."""
    data_directory = tmp_path_factory.mktemp("sockets")
    with ExitStack() as stack:
        settings, redis = {}, None
        if request.param == "servers":
            redis = stack.enter_context(run_redis())
            settings = {"DATABASE_URL": stack.enter_context(run_postgres(durable=False)).url, "REDIS_URL": redis.url}
        run_command(data_directory, "migrate", **settings).check_returncode()

        def run_web():
            return run_server(data_directory, "web", "--workers", "1", **settings)

        def run_python(code):
            run_command(data_directory, "shell", "-v0", "-c", code, **settings).check_returncode()

        yield SimpleNamespace(
            url=stack.enter_context(run_web()),
            other_url=stack.enter_context(run_web()),
            redis=redis,
            run_web=run_web,
            run_python=run_python,
            query=lambda sql: query_database(data_directory, settings, sql),
        )


@pytest.fixture
def ada(site):
    return RemotePlayer(site.url)


def request_friendship(site, player):
    sender = RemotePlayer(site.url)
    sender.post("/friend-requests", player_id=player.id)
    return sender.id


def insert_events(site, player, event_count, padding=0):
    site.run_python(f"""
from accounts.models import Player
from events.models import Event
player = Player.objects.get(public_id="{player.id}")
Event.objects.bulk_create(
    Event(player=player, sequence=index + 1, type="score.voided", data={{"padding": "x" * {padding}}})
    for index in range({event_count})
)""")


@contextmanager
def stop_redis(site):
    site.redis.kill()
    try:
        yield
    finally:
        site.redis.start()


def test_a_socket_move_gets_the_response_of_the_rest_call(site, ada):
    game = ada.post("/games", mode="practice")
    requests = [
        (game["id"], {"seq": 0, "moves": DRAW_MOVES}, 200),
        (game["id"], {"seq": 5, "moves": DRAW_MOVES}, 409),
        (game["id"], {"seq": 1, "moves": [{"type": "play", "slot": 0}]}, 422),
        (game["id"], {"seq": 1, "moves": DRAW_MOVES, "typo": 10**30}, 400),
        (RemotePlayer(site.url).post("/games", mode="practice")["id"], {"seq": 0, "moves": DRAW_MOVES}, 404),
    ]
    with ada.open_socket() as socket:
        for index, (game_id, body, status) in enumerate(requests):
            socket.connection.send(json.dumps({"type": "moves", "id": index, "game_id": game_id, **body}))
            reply = socket.receive_message("reply")
            rest_response = ada.http.post(f"/games/{game_id}/moves", json=body)
            assert reply == {"type": "reply", "id": index, "status": status, "body": rest_response.json()}


def test_events_and_progress_reach_sockets_on_another_process(site, ada):
    bea = RemotePlayer(site.url)
    with ada.open_socket(site.other_url) as ada_socket, bea.open_socket() as bea_socket:
        match = ada.post("/matches", kind="invite")
        bea.post("/matches/join", code=match["code"])
        assert ada_socket.receive_message("event")["event"]["type"] == "match.joined"
        game_ids = [player.post(f"/matches/{match['id']}/start")["game_id"] for player in (ada, bea)]
        for seq in range(2):
            ada_socket.send_message(type="moves", id="a", game_id=game_ids[0], seq=seq, moves=DRAW_MOVES)
            ada_socket.receive_message("reply")
        bea_socket.send_message(type="moves", id="b", game_id=game_ids[1], seq=0, moves=DRAW_MOVES)
        for socket, draw_count in ((ada_socket, 1), (bea_socket, 0)):
            expected = {"draws": draw_count, "score": 0, "cards_left": 28}
            message = {"type": "progress", "match_id": match["id"], "progress": expected}
            wait_until(lambda socket=socket, message=message: socket.receive_message("progress") == message)
        for player, game_id in zip((ada, bea), game_ids, strict=True):
            player.post(f"/games/{game_id}/resign")
        feed = ada.get("/me/events")
        assert ada_socket.receive_message("event") == {
            "type": "event",
            "event": feed["results"][1],
            "cursor": feed["cursor"],
        }


def test_no_message_has_a_hidden_card_or_the_seed_of_a_match(site, ada):
    def find_cards(content):
        return set(re.findall(r"\b[2-9ATJQK][CDHS]\b", json.dumps(content)))

    bea = RemotePlayer(site.url)
    with ada.open_socket() as ada_socket, bea.open_socket() as bea_socket:
        match = ada.post("/matches", kind="invite")
        bea.post("/matches/join", code=match["code"])
        games = [one.get(f"/games/{one.post(f'/matches/{match["id"]}/start')['game_id']}") for one in (ada, bea)]
        for socket, game, draw_count in ((bea_socket, games[1], 1), (ada_socket, games[0], 9)):
            replies = []
            for seq in range(draw_count):
                socket.send_message(type="moves", id=1, game_id=game["id"], seq=seq, moves=DRAW_MOVES)
                replies.append(socket.receive_message("reply"))
            socket.unread += replies
        ada.post(f"/games/{games[0]['id']}/resign")
        bea_socket.send_message(type="moves", id=2, game_id=games[0]["id"], seq=0, moves=DRAW_MOVES)
        for socket in (ada_socket, bea_socket):
            socket.unread.append(socket.receive_message("progress"))
        bea.post(f"/games/{games[1]['id']}/resign")
        for socket in (ada_socket, bea_socket):
            wait_until(lambda socket=socket: socket.receive_message("event")["event"]["type"] == "match.finished")
    proof = ada.get(f"/games/{games[0]['id']}/proof")
    for socket, draw_count in ((bea_socket, 1), (ada_socket, 9)):
        assert set() < find_cards(socket.unread) <= set(proof["deck"][18 : 29 + draw_count])
        assert proof["seed"] not in json.dumps(socket.unread)


@pytest.mark.servers
def test_events_arrive_while_redis_is_down(site, ada):
    if site.redis is None:
        pytest.skip("needs Redis")
    with ada.open_socket(site.other_url) as socket, stop_redis(site):
        sender_id = request_friendship(site, ada)
        assert socket.receive_message("event")["event"]["data"] == {"player_id": sender_id}


def test_a_reader_that_reconnects_at_random_gets_every_event_once_and_in_order(site, ada):
    rng, cursor, received, sender_ids = random.Random(1), None, [], []

    def send_requests():
        sender_ids.extend(request_friendship(site, ada) for _ in range(30))

    with ThreadPoolExecutor() as executor:
        sending = executor.submit(send_requests)
        while len(received) < 30:
            with ada.open_socket(rng.choice([site.url, site.other_url]), cursor) as socket:
                for _ in range(min(rng.randrange(5), 30 - len(received))):
                    message = socket.receive_message("event")
                    cursor = message["cursor"]
                    received.append(message["event"]["data"]["player_id"])
        sending.result()
    assert received == sender_ids


def test_a_long_backlog_arrives_whole(site, ada):
    insert_events(site, ada, 1200)
    with ada.open_socket() as socket:
        assert [socket.receive_message("event")["cursor"] for _ in range(1200)] == [str(n + 1) for n in range(1200)]


@pytest.mark.parametrize(
    ("cause", "expected"),
    [("logout", (4401, "invalid_token")), ("deletion", (4401, "invalid_token")), ("ban", (4403, "banned"))],
)
def test_a_revoked_token_or_a_ban_closes_the_socket(site, ada, cause, expected):
    with ada.open_socket(site.other_url) as socket:
        if cause == "ban":
            site.run_python(
                f"from accounts.players import *; set_banned(Player.objects.get(public_id='{ada.id}').id, True)"
            )
        else:
            ada.http.request(*(("POST", "/auth/logout") if cause == "logout" else ("DELETE", "/me"))).raise_for_status()
        assert socket.wait_for_close() == expected
    with Socket(site.url) as socket:
        socket.send_message(type="auth", token=ada.token)
        assert socket.wait_for_close() == expected


@pytest.mark.parametrize(
    ("first_message", "expected"),
    [
        (None, (4408, "request_timeout")),
        ("not json", (4400, "malformed_json")),
        ('{"type": "ping"}', (4400, "invalid_request")),
        ('{"type": "auth", "token": "x", "after": "soon"}', (4400, "invalid_request")),
        ('{"type": "auth", "token": "\\u0000"}', (4401, "invalid_token")),
    ],
)
def test_the_first_message_must_authenticate(site, first_message, expected):
    with Socket(site.url) as socket:
        if first_message:
            socket.connection.send(first_message)
        assert socket.wait_for_close() == expected


def test_a_bad_message_gets_an_error_and_the_socket_stays_open(ada):
    with ada.open_socket() as socket:
        for content in (b"\xff", "[]", '{"type": "auth"}', '{"type": "moves", "id": 1, "game_id": "../../me"}'):
            socket.connection.send(content)
            assert socket.receive_message("error")["body"]["status"] == 400
        socket.connection.send('{"type": "ping"}'.ljust(16384))
        socket.receive_message("pong")
        socket.connection.send('{"type": "ping"}'.ljust(16385))
        assert socket.wait_for_close() == (4413, "too_large")


def test_too_many_messages_close_the_socket(ada):
    pong_count = 0
    with ada.open_socket() as socket:
        # One at a time: closing with unread input resets the connection, and the client may then lose the error.
        with suppress(ConnectionClosed):
            while pong_count < 10 * MAX_MESSAGES:
                socket.send_message(type="ping")
                socket.receive_message("pong")
                pong_count += 1
        assert socket.wait_for_close() == (4429, "rate_limited")
    # The auth message counts too.
    assert pong_count >= MAX_MESSAGES - 1


def test_one_socket_too_many_closes_the_oldest_on_any_process(site, ada):
    with ExitStack() as stack:
        oldest = stack.enter_context(ada.open_socket(site.other_url))
        others = [stack.enter_context(ada.open_socket()) for _ in range(MAX_SOCKETS_PER_PLAYER)]
        assert oldest.wait_for_close() == (4409, "socket_replaced")
        request_friendship(site, ada)
        assert {socket.receive_message("event")["event"]["type"] for socket in others} == {"friend.requested"}


def test_a_client_that_does_not_read_is_disconnected_and_delays_nobody(site, ada):
    insert_events(site, ada, 600, padding=50_000)
    bea = RemotePlayer(site.url)
    with ada.open_socket(max_queue=1, compression=None, close_timeout=0), bea.open_socket() as socket:
        request_friendship(site, bea)
        socket.receive_message("event")
        wait_until(lambda: site.query("SELECT count(*) FROM events_socketregistration") == [(1,)], 60)


def test_a_shutdown_closes_sockets_cleanly(site, ada):
    with site.run_web() as url:
        socket = ada.open_socket(url)
    assert socket.wait_for_close() == (1001,)


def test_another_path_has_no_socket(site):
    with pytest.raises(InvalidStatus, match="404"):
        connect(f"{site.url.replace('http', 'ws')}/api/v1/daily", proxy=None)
