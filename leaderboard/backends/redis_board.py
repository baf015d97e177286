"""The Redis cache of a board. Reads succeed only if its version matches the version in the database."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from hashlib import sha1
from importlib.resources import files
from typing import Any

import hiredis
import redis
from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError
from redis.retry import Retry

from leaderboard.slices import BoardRow, BoardSlice, RankWindow, ScoreRank

TIMEOUT_SECONDS = 0.25
BACKOFF_SECONDS = 5

_SCRIPT = files("leaderboard.backends").joinpath("boards.lua").read_bytes()
_SCRIPT_SHA = sha1(_SCRIPT, usedforsecurity=False).hexdigest()

logger = logging.getLogger(__name__)


class RedisUnavailableError(Exception):
    """A Redis command failed or timed out. A write may or may not have been applied."""


class StaleCacheError(Exception):
    """The cache is missing, corrupt, or at a different version than the database."""


class RedisClient:
    """Fails fast for `BACKOFF_SECONDS` after an error, so that requests do not each wait for a timeout."""

    def __init__(self, url: str) -> None:
        # Retry once if a pooled connection was closed. Never retry after a timeout.
        retry = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,))
        self.client = Redis.from_url(
            url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS, retry=retry
        )
        # A URL that is shared with another application may set this, and the responses are parsed as bytes.
        self.client.connection_pool.connection_kwargs["decode_responses"] = False
        self.thread_local = threading.local()
        self.retry_at = 0.0

    @property
    def is_down(self) -> bool:
        return time.monotonic() < self.retry_at

    def call[Result](self, command: Callable[..., Result], *arguments: Any) -> Result:
        if self.is_down:
            raise RedisUnavailableError
        try:
            return command(*arguments)
        except RedisError as error:
            self.retry_at = time.monotonic() + BACKOFF_SECONDS
            # After a failover, the old server keeps its connections open and rejects every write on them.
            self.thread_local = threading.local()
            self.client.connection_pool.disconnect(inuse_connections=False)
            logger.warning("Redis unavailable", extra={"cause": type(error).__name__})
            raise RedisUnavailableError from error

    def run_script(self, keys: list[str], *arguments: Any) -> Any:
        if response := self.call(self._execute_script, keys, arguments):
            return response
        raise StaleCacheError

    def scan_ids(self, prefix: str) -> set[int]:
        """Return the integer ids that follow `prefix` in Redis keys."""
        keys = self.call(lambda: list(self.client.scan_iter(f"{prefix}[0-9]*", 1000)))
        return {int(number) for key in keys if (number := key[len(prefix) :].partition(b":")[0]).isdigit()}

    def _execute_script(self, keys: list[str], arguments: Sequence[Any]) -> Any:
        try:
            return self._send_command("EVALSHA", _SCRIPT_SHA, len(keys), *keys, *arguments)
        except NoScriptError, redis.ConnectionError:
            # Redis has restarted, or has closed the connection while it was idle.
            return self._send_command("EVAL", _SCRIPT, len(keys), *keys, *arguments)

    def _send_command(self, *command: Any) -> Any:
        # Use a thread-local connection: going through `self.client` makes a full board read about 10% slower.
        thread_local = self.thread_local
        if not hasattr(thread_local, "connection"):
            pool = self.client.connection_pool
            thread_local.connection = pool.connection_class(**pool.connection_kwargs)
        thread_local.connection.send_packed_command([hiredis.pack_command(command)])
        return thread_local.connection.read_response()


_create_client = cache(RedisClient)


def get_client() -> RedisClient:
    return _create_client(settings.REDIS_URL)


class RedisBoard:
    PREFIX = "tripeaks:board:"

    def __init__(self, board_id: int, version: int) -> None:
        self.version = version
        self.redis_client = get_client()
        self.keys = [f"{self.PREFIX}{board_id}", f"{self.PREFIX}{board_id}:proof"]

    def check_version(self) -> None:
        self._run_command("check")

    def read_page(self, after: BoardRow | None, size: int) -> BoardSlice:
        if after is None:
            return self.read_range(0, size)
        return _parse_slice(self._run_command("after", -after.score, after.player_id, size))

    def read_range(self, start: int, size: int) -> BoardSlice:
        return _parse_slice(self._run_command("range", start, size))

    def read_rank_window(self, player_id: int, radius: int) -> RankWindow:
        window, *score_ranks = self._run_command("around", _format_member(player_id), radius)
        return RankWindow(_parse_slice(window), ScoreRank(*score_ranks[0]) if score_ranks else None)

    def read_score_rank(self, score: int) -> ScoreRank:
        return ScoreRank(*self._run_command("rank", -score))

    def apply_scores(self, scores: Mapping[int, int | None], new_version: int) -> None:
        """Set each player's score and advance the cache to `new_version`. A score of None removes the player."""
        self._run_command("apply", new_version, *_flatten_scores(scores.items()))

    def drop(self) -> None:
        self.redis_client.call(self.redis_client.client.unlink, *self.keys)

    def _run_command(self, command: str, *arguments: Any) -> Any:
        return self.redis_client.run_script(self.keys, command, self.version, *arguments)


class StagingBoard:
    """A cache under construction. Readers do not see it until `swap_in`."""

    PREFIX = "tripeaks:staging:"

    def __init__(self, board_id: int, build_id: int) -> None:
        self.redis_client = get_client()
        self.key = f"{self.PREFIX}{build_id}"
        self.keys = [*RedisBoard(board_id, 0).keys, self.key]
        self.size = 0

    def add_rows(self, rows: Iterable[tuple[int, int]]) -> None:
        """Add `(player_id, score)` rows. The players must not be staged yet."""
        arguments = _flatten_scores(rows)
        self.size += len(arguments) // 2
        self.redis_client.call(self.redis_client.client.execute_command, "ZADD", self.key, *arguments)

    def update_scores(self, scores: Mapping[int, int | None]) -> None:
        [self.size] = self.redis_client.run_script(self.keys, "stage", self.size, *_flatten_scores(scores.items()))

    def swap_in(self, version: int) -> None:
        self.redis_client.run_script(self.keys, "swap", self.size, version)

    def drop(self) -> None:
        self.redis_client.call(self.redis_client.client.unlink, self.key)


def _format_member(player_id: int) -> str:
    return f"{player_id:012}"


def _flatten_scores(scores: Iterable[tuple[int, int | None]]) -> list[str]:
    return [
        text
        for player_id, score in scores
        for text in ("" if score is None else str(-score), _format_member(player_id))
    ]


def _parse_slice(response: Any) -> BoardSlice:
    total, start, above, packed_rows = response
    numbers = map(int, packed_rows.split())
    try:
        rows = [BoardRow(-score, player_id) for player_id, score in zip(numbers, numbers, strict=True)]
    except ValueError:
        # Only a manual edit can leave a value that is not an integer.
        raise StaleCacheError from None
    return BoardSlice(total, start, above, rows)
