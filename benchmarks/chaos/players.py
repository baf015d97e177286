"""A client that retries failed requests, and its record of the acknowledged state."""

import http.client
import time
from collections import Counter
from dataclasses import dataclass, field

import orjson

REQUEST_TIMEOUT_SECONDS = 10
"""A slower response counts as a hang."""
SLOW_PATH_TIMEOUT_SECONDS = {"/api/v1/matches": 32}
"""The server's own timeout in its slow thread pool is 30 s."""
RETRY_TIMEOUT_SECONDS = 120


class InvariantError(Exception):
    """The server violated an invariant."""


@dataclass
class AcknowledgedGame:
    """The state of a game according to the server's responses."""

    game_id: str
    player_id: str
    date: str | None
    moves: bytearray = field(default_factory=bytearray)
    status: str = "playing"
    score: int = 0

    def add_move(self, move, response):
        if response["seq"] != len(self.moves) + 1:
            raise InvariantError(f"move {len(self.moves)} of {self.game_id} left the game at seq {response['seq']}")
        self.moves.append(move)
        self.status, self.score = response["status"], response["score"]


class RetryingClient:
    """One connection. After a failure it fails over to the next instance, as a load balancer would."""

    def __init__(self, ports, port_index):
        self.ports, self.port_index = ports, port_index
        self.outcomes, self.max_seconds = Counter(), Counter()
        self.connection = None

    @property
    def port(self):
        return self.ports[self.port_index % len(self.ports)]

    def record_outcome(self, outcome, started_at):
        self.outcomes[outcome] += 1
        self.max_seconds[outcome] = max(self.max_seconds[outcome], time.monotonic() - started_at)

    def call(self, method, path, body=None, token=None, extra_headers=None):
        headers = {"Content-Type": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}
        headers |= extra_headers or {}
        deadline = time.monotonic() + RETRY_TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            started_at = time.monotonic()
            response, content = self._send(method, f"/api/v1{path}", body and orjson.dumps(body), headers)
            outcome = "dropped" if response is None else "503" if response.status == 503 else "completed"
            self.record_outcome(outcome, started_at)
            if outcome == "completed":
                if response.status not in (200, 201):
                    raise InvariantError(f"{method} {path} got {response.status}: {content[:200]}")
                return orjson.loads(content)
            if outcome == "503" and not response.headers["Retry-After"]:
                raise InvariantError(f"{method} {path} got a 503 with no Retry-After")
            self.close()
            time.sleep(0.2)
        raise InvariantError(f"{method} {path} failed for {RETRY_TIMEOUT_SECONDS} s")

    def close(self):
        if self.connection:
            self.connection.close()
        self.connection, self.port_index = None, self.port_index + 1

    def _send(self, method, path, body, headers):
        timeout_seconds = SLOW_PATH_TIMEOUT_SECONDS.get(path, REQUEST_TIMEOUT_SECONDS)
        self.connection = self.connection or http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout_seconds)
        try:
            self.connection.request(method, path, body, headers)
            self.connection.sock.settimeout(timeout_seconds)
            response = self.connection.getresponse()
            return response, response.read()
        except TimeoutError:
            raise InvariantError(f"{method} {path} timed out after {timeout_seconds} s") from None
        except OSError, http.client.HTTPException:
            return None, b""
