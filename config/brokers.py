"""Celery's broker settings: Redis, or files in the embedded mode."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import quote

from redis.connection import parse_url

_SHARED_OPTIONS = ("client_name", "health_check_interval", "socket_connect_timeout", "socket_keepalive")
"""The options of redis-py's URLs that also suit the broker. Others apply to the board caches alone."""


def build_redis_broker_settings(url: str) -> dict[str, Any]:
    """kombu rejects redis-py's options in a URL, so they are passed as its own settings."""
    options = parse_url(url)  # type: ignore[no-untyped-call]
    credentials = ":".join(quote(options.get(name, ""), safe="") for name in ("username", "password"))
    scheme, _, rest = url.partition("://")
    address = rest.partition("/")[0].rpartition("@")[2]
    tls_options = {name: value for name, value in options.items() if name.startswith("ssl_")}
    return {
        "broker_url": f"{scheme}://{credentials}@{address}/{options.get('db', 0)}",
        "broker_transport": "server.redis_broker:Transport",
        "broker_transport_options": {
            "global_keyprefix": "tripeaks:",
            "socket_connect_timeout": 2,
            # It must exceed the second for which a worker blocks on the queue.
            "socket_timeout": max(options.get("socket_timeout", 0), 5),
            **{name: options[name] for name in _SHARED_OPTIONS if name in options},
        },
        # Celery's default for rediss:// is to accept any certificate.
        "broker_use_ssl": scheme == "rediss" and {"ssl_cert_reqs": ssl.CERT_REQUIRED, **tls_options},
    }


def build_file_broker_settings(directory: Path) -> dict[str, Any]:
    return {
        "broker_url": "filesystem://localhost",
        "broker_transport": "server.file_broker:Transport",
        "broker_transport_options": {"data_folder_in": str(directory), "data_folder_out": str(directory)},
    }
