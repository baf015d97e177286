"""The life of one socket: the handshake, authentication, and then its messages."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

import orjson
import pydantic_core
from django.conf import settings
from granian.rsgi.types import RSGIProtocolClosed, RSGIProtocolError

from common.availability import require_accurate_clock
from common.error_handlers import to_problem
from common.problems import Problem
from common.validation import parse_json
from events.registrations import Registration, register_socket
from server.thread_pool import PoolTimeoutError, ThreadPool
from server.websocket.connection import GOING_AWAY, Connection, ConnectionClosedError
from server.websocket.hub import Hub, Subscriber
from server.websocket.messages import AUTH_ADAPTER, MESSAGE_ADAPTER, MovesMessage

SOCKET_PATH = "/api/v1/socket"
AUTH_TIMEOUT_SECONDS = 5
SHUTDOWN_TIMEOUT_SECONDS = 2

logger = logging.getLogger(__name__)


class SocketEndpoint:
    def __init__(self, pool: ThreadPool, run_request: Callable[[dict[str, Any]], Awaitable[Any]]) -> None:
        """`run_request` takes a WSGI environ, and returns the status, headers and body of the response."""
        self.pool, self.run_request = pool, run_request
        self.hub = Hub(pool)
        self.connections: set[Connection] = set()
        self.is_closing = False

    async def serve_socket(self, environ: dict[str, Any], protocol: Any) -> None:
        if environ["PATH_INFO"] != SOCKET_PATH:
            protocol.close(404)
            return
        if settings.SECURE_SSL_REDIRECT and environ.get("HTTP_X_FORWARDED_PROTO", "").split(",")[0].strip() != "https":
            protocol.close(400)
            return
        if self.is_closing:
            protocol.close(503)
            return
        try:
            connection = Connection(*await protocol.accept())
        except RSGIProtocolClosed, RSGIProtocolError:
            return
        self.connections.add(connection)
        try:
            await self._run_session(connection, environ)
        except ConnectionClosedError:
            pass
        except Exception as error:
            await connection.close_with_problem(_to_socket_problem(error))
        finally:
            connection.release()
            self.connections.discard(connection)

    async def close_all(self) -> None:
        self.is_closing = True
        if not self.connections:
            return
        with suppress(Exception):
            async with asyncio.timeout(SHUTDOWN_TIMEOUT_SECONDS):
                while self.connections:
                    for connection in self.connections:
                        connection.close(GOING_AWAY)
                    # granian's own threads write the close frames, and report no completion.
                    await asyncio.sleep(0.2)
                await self.hub.delete_closed_registrations()

    async def _run_session(self, connection: Connection, environ: dict[str, Any]) -> None:
        try:
            async with asyncio.timeout(AUTH_TIMEOUT_SECONDS):
                auth = parse_json(await connection.receive_message(), AUTH_ADAPTER, "message")
        except TimeoutError:
            raise Problem("request_timeout", f"Send the auth message within {AUTH_TIMEOUT_SECONDS} s.") from None
        subscriber = Subscriber(connection, await self.pool.run(_authenticate_socket, auth.token), auth.after or 0)
        environ |= {"REQUEST_METHOD": "POST", "CONTENT_TYPE": "application/json", "QUERY_STRING": ""}
        environ["HTTP_AUTHORIZATION"] = f"Bearer {auth.token}"
        await connection.send_message({"type": "ready"})
        self.hub.add_subscriber(subscriber)
        try:
            while not connection.is_closed:
                await self._handle_message(connection, await connection.receive_message(), environ)
        finally:
            self.hub.remove_subscriber(subscriber)

    async def _handle_message(self, connection: Connection, content: str | bytes, environ: dict[str, Any]) -> None:
        try:
            message = parse_json(content, MESSAGE_ADAPTER, "message")
        except Problem as problem:
            await connection.send_problem(problem)
            return
        if not isinstance(message, MovesMessage):
            await connection.send_message({"type": "pong"})
            return
        # The move becomes the REST request, so it has the same authentication, validation, errors and metrics.
        body = pydantic_core.to_json(message.model_extra)
        path = f"/api/v1/games/{message.game_id}/moves"
        status, _, response_body = await self.run_request(
            {**environ, "PATH_INFO": path, "CONTENT_LENGTH": len(body), "wsgi.input": BytesIO(body)}
        )
        await connection.send_message(
            {"type": "reply", "id": message.id, "status": status, "body": orjson.Fragment(response_body)}
        )


def _authenticate_socket(token: str) -> Registration:
    require_accurate_clock()
    return register_socket(token)


def _to_socket_problem(error: Exception) -> Problem:
    if problem := Problem("unavailable") if isinstance(error, PoolTimeoutError) else to_problem(error):
        return problem
    logger.error("socket failed", exc_info=error)
    return Problem("server_error")
