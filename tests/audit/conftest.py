import hashlib
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection

from audit.models import LogEntry
from challenges import dailies, days
from tests.support.api_client import ApiClient
from tests.support.audit import StaffClient, play_simulated_game
from tripeaks.bots import cheating_game


@pytest.fixture(autouse=True)
def _deterministic_seeds(monkeypatch):
    """Make each date's seed deterministic, because signal results depend on the deal."""
    seed = SimpleNamespace(token_bytes=lambda size: hashlib.sha256(str(days.get_today()).encode()).digest())
    monkeypatch.setattr(dailies, "secrets", seed)


@pytest.fixture
def committing_db(transactional_db):
    """Empty the append-only log before the teardown flush, which its triggers would reject.

    Dropping the triggers requires ownership of the table.
    """
    yield
    triggers = import_module("audit.migrations.0002_append_only_log")
    with connection.schema_editor() as editor:
        triggers.drop_triggers(None, editor)
        LogEntry.objects.all().delete()
        triggers.add_triggers(None, editor)


@pytest.fixture
def deck(db, clock):
    return bytes(dailies.ensure_daily(days.get_today()).deck)


@pytest.fixture
def admin(db, clock):
    return StaffClient("Ada", "admin")


@pytest.fixture
def auditor(db, clock):
    return StaffClient("Otto", "auditor")


@pytest.fixture
def cheater(deck):
    return ApiClient.create_guest(address="10.0.0.1")


@pytest.fixture
def cheated_game(cheater, deck, clock):
    """Play the solver's best line with human timing, so that all evidence against the game is secret."""
    return play_simulated_game(cheater, clock, cheating_game(deck, "best_score_line", 1))
