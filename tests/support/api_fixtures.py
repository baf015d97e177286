from functools import cache
from hashlib import sha256
from unittest.mock import patch

import pytest

from challenges import dailies
from challenges.models import Deal
from tests.support.api_client import ApiClient
from tests.support.conformance import check_against_schema
from tests.support.routes import get_openapi_document

_original_build_daily = dailies._build_daily


@cache
def _build_seeded_daily_fields(date):
    with patch("challenges.dailies.secrets") as secrets:
        secrets.token_bytes.return_value = sha256(str(date).encode()).digest()
        deal = _original_build_daily(date)
    return {field.name: getattr(deal, field.name) for field in Deal._meta.fields if field.name != "created_at"}


@pytest.fixture(autouse=True)
def seeded_dailies(request, monkeypatch):
    """Builds each date's deal once per run, from a fixed seed, unless the test requests `real_dealing`."""
    if "real_dealing" not in request.fixturenames:
        monkeypatch.setattr(dailies, "_build_daily", lambda date: Deal(**_build_seeded_daily_fields(date)))


@pytest.fixture(autouse=True)
def schema_conformance(monkeypatch):
    send = ApiClient.send
    # Fill the cache now, so that concurrent threads do not each generate the document.
    get_openapi_document()

    def send_and_validate(*args, **options):
        response = send(*args, **options)
        check_against_schema(response)
        return response

    monkeypatch.setattr(ApiClient, "send", send_and_validate)


@pytest.fixture
def real_dealing():
    """Dailies get their seeds from the OS, as in production."""


@pytest.fixture
def ada(db, clock):
    return ApiClient.register("Ada")


@pytest.fixture
def friend(player):
    """A friend of `player`."""
    friend = ApiClient.create_guest()
    player.add_friend(friend)
    return friend
