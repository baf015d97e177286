"""A player on a running server, over HTTP and a WebSocket."""

import httpx
import orjson
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

TIMEOUT_SECONDS = 60


class Socket:
    def __init__(self, url, **options):
        self.connection = connect(f"{url.replace('http', 'ws')}/api/v1/socket", proxy=None, **options).__enter__()
        self.unread = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send_message(self, **message):
        self.connection.send(orjson.dumps(message).decode())

    def receive_message(self, message_type):
        """Return the next message of `message_type`. Those of other types stay in `unread`."""
        while not (found := [message for message in self.unread if message["type"] == message_type]):
            self.unread.append(orjson.loads(self.connection.recv(TIMEOUT_SECONDS)))
        self.unread.remove(found[0])
        return found[0]

    def wait_for_close(self):
        """Return the close code, and the code of the error that came before it."""
        with pytest.raises(ConnectionClosed) as closed:
            self.receive_message("none")
        error_codes = [message["body"]["code"] for message in self.unread if message["type"] == "error"]
        return closed.value.rcvd and closed.value.rcvd.code, *error_codes


class RemotePlayer:
    def __init__(self, url, token=None):
        self.url = url
        self.http = httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=TIMEOUT_SECONDS)
        self.token = token or self.post("/auth/guest")["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"
        self.id = self.get("/me")["id"]

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, **body):
        response = self.http.post(path, json=body).raise_for_status()
        return response.json() if response.content else None

    def open_socket(self, url=None, after=None, **options):
        socket = Socket(url or self.url, **options)
        socket.send_message(type="auth", token=self.token, after=after)
        socket.receive_message("ready")
        return socket
