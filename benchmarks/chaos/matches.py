"""Simulated players of rated matches. They move and read events over sockets, and reconnect after each fault."""

import random
import time
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from uuid import uuid4

import orjson
from websockets.exceptions import WebSocketException

from benchmarks.chaos.players import REQUEST_TIMEOUT_SECONDS, RETRY_TIMEOUT_SECONDS, AcknowledgedGame, InvariantError
from tests.support.sockets import Socket
from tripeaks.moves import DRAW, serialize_move

OPPONENT_WAIT_SECONDS = 1
RETRIED_STATUSES = (408, 503)


@dataclass
class MatchRecord:
    """What the server told one player about their only match."""

    match_id: str
    role: str
    game: AcknowledgedGame
    token: str
    events: list[dict] = field(default_factory=list)
    cursor: str | None = None


class RetryingSocket:
    """After a failure it connects to the next instance, resumes from its cursor, and sends its move again."""

    def __init__(self, client, record):
        self.client, self.record, self.socket = client, record, None

    def make_move(self, seq, move):
        message = {"type": "moves", "id": seq, "game_id": self.record.game.game_id, "seq": seq}
        deadline = time.monotonic() + RETRY_TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            started_at = time.monotonic()
            try:
                self._connect().send_message(**message, moves=[serialize_move(move)])
                while (reply := self._receive_message(REQUEST_TIMEOUT_SECONDS))["type"] != "reply":
                    pass
            except TimeoutError:
                raise InvariantError(f"a socket move timed out after {REQUEST_TIMEOUT_SECONDS} s") from None
            except OSError, WebSocketException:
                reply = None
            outcome = "dropped" if reply is None else "503" if reply["status"] == 503 else "completed"
            self.client.record_outcome(f"{outcome} on a socket", started_at)
            if outcome == "completed":
                if (reply["id"], reply["status"]) != (seq, 200):
                    raise InvariantError(f"socket move {seq} got {reply}")
                return reply["body"]
            self.close()
            time.sleep(0.2)
        raise InvariantError(f"a socket move failed for {RETRY_TIMEOUT_SECONDS} s")

    def wait_for_result(self):
        try:
            while not any(event["type"] == "match.finished" for event in self.record.events):
                self._receive_message(OPPONENT_WAIT_SECONDS)
        except OSError, WebSocketException:
            # `invariants` resumes from the cursor.
            pass

    def close(self):
        if self.socket:
            self.socket.connection.close()
        self.socket = None
        self.client.close()

    def _connect(self):
        if self.socket is None:
            self.socket = Socket(f"http://127.0.0.1:{self.client.port}", close_timeout=0)
            self.socket.send_message(type="auth", token=self.record.token, after=self.record.cursor)
        return self.socket

    def _receive_message(self, timeout_seconds):
        message = orjson.loads(self.socket.connection.recv(timeout_seconds))
        if message["type"] == "event":
            self.record.events.append(message["event"])
            self.record.cursor = message["cursor"]
        elif message["type"] == "error" and message["body"]["status"] not in RETRIED_STATUSES:
            raise InvariantError(f"a socket got {message}")
        return message


def play_match(client, records):
    """Play one rated match as a new guest, and append its `MatchRecord` to `records`."""
    session = client.call("POST", "/auth/guest")
    token = session["token"]
    # Two players at one address would be unrated.
    headers = {"Idempotency-Key": str(uuid4()), "X-Forwarded-For": str(IPv4Address(10 << 24 | random.getrandbits(24)))}
    match = client.call("POST", "/matches", {"kind": "rated"}, token, headers)
    game = client.call("GET", f"/games/{match['game_id']}", token=token)
    record = MatchRecord(match["id"], match["role"], AcknowledgedGame(game["id"], session["player"]["id"], None), token)
    records.append(record)
    socket = RetryingSocket(client, record)
    try:
        while game["status"] == "playing":
            move = game["playable"][0] if game["playable"] else DRAW
            game = socket.make_move(game["seq"], move)
            record.game.add_move(move, game)
        socket.wait_for_result()
    finally:
        socket.close()
