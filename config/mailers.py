"""The `MAILERS` entry for `EMAIL_URL`."""

from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pydantic import AnyUrl

SMTP_TIMEOUT_SECONDS = 10


def build_mailer(url: AnyUrl | None, *, default_directory: Path) -> dict[str, Any]:
    if url is None or url.scheme == "filemail":
        # Files, not the console: a reset link must stay out of the logs.
        directory = unquote((url and url.path) or "").removeprefix("/") or default_directory
        return {"BACKEND": "accounts.mail_backends.TextFileBackend", "OPTIONS": {"file_path": directory}}
    if url.scheme == "dummymail":
        return {"BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    return {
        "BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "OPTIONS": {
            "host": (url.host or "localhost").strip("[]"),
            "port": url.port,
            "username": unquote(url.username or ""),
            "password": unquote(url.password or ""),
            "use_tls": url.scheme == "smtp+tls",
            "use_ssl": url.scheme == "smtp+ssl",
            "timeout": SMTP_TIMEOUT_SECONDS,
        },
    }
