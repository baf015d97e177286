"""Requests built from a WSGI environ, without the normalization that Django's test client applies."""

from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

import orjson
from django.core.handlers.wsgi import WSGIRequest

from tests.support.api_client import get_shared_handler


class RawResponse(NamedTuple):
    status: int
    media_type: str
    content: bytes

    def parse_json(self):
        return orjson.loads(self.content)


def send_raw_request(method, target, body=b"", token=None, **extra_environ):
    path, _, query = target.partition("?")
    environ = {
        "REQUEST_METHOD": method,
        "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
        "QUERY_STRING": query,
        "CONTENT_TYPE": "application/json",
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_HOST": "localhost",
        "REMOTE_ADDR": "127.0.0.1",
        "SERVER_NAME": "localhost",
        "SERVER_PORT": "80",
        "wsgi.input": BytesIO(body),
        "wsgi.url_scheme": "http",
        **({"HTTP_AUTHORIZATION": f"Bearer {token}"} if token else {}),
        **extra_environ,
    }
    response = get_shared_handler().get_response(WSGIRequest(environ))
    return RawResponse(response.status_code, response.get("Content-Type", ""), response.getvalue())
