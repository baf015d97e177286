"""Names and email addresses that 0.1.0 stored."""

import re
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts import names
from accounts.lookup import find_active_player, find_login_candidates
from accounts.models import PendingMail, Player
from accounts.tokens import issue_token
from audit.searches import PLAYERS, PlayerQuery
from tests.accounts.test_lookup import ADDRESSES, SPELLINGS
from tests.support.api_client import PASSWORD, ApiClient
from tests.support.processes import run_command
from tests.support.remote import query_database
from tests.support.times import TODAY

pytestmark = pytest.mark.slow

RELEASED_MIGRATION = ("accounts", "0002_names_in_code_point_order")
GENERATED_NAME = re.compile(r"\w+ \w+ \d{6}")
data_migration = import_module("accounts.migrations.0004_normalize_names_and_emails")


def apply_all_migrations():
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


def revert_to_released_schema():
    """Returns the `Player` model of 0.1.0."""
    executor = MigrationExecutor(connection)
    executor.migrate([RELEASED_MIGRATION])
    return executor.loader.project_state(RELEASED_MIGRATION).apps.get_model("accounts", "Player")


def build_released_columns(name, username=None):
    return {
        "name": name,
        "name_case_key": names.fold_case(name),
        "name_look_key": names.get_confusable_key(name),
        "username": username,
        "username_key": username and names.fold_case(username),
    }


def create_client(player_id):
    return ApiClient(issue_token(Player.objects.get(id=player_id), "test"))


@pytest.fixture(autouse=True)
def _use_small_batches(monkeypatch):
    monkeypatch.setattr(data_migration, "BATCH_SIZE", 2)


@pytest.fixture
def migrating_db(transactional_db, clock):
    yield
    apply_all_migrations()


def test_stored_accounts_keep_their_names_and_sign_in(migrating_db):
    released_model, password_hash = revert_to_released_schema(), make_password(PASSWORD)

    def insert_player(name, username=None, **fields):
        columns = build_released_columns(name, username)
        return released_model.objects.create(password=password_hash, **columns, **fields).id

    straight_id, curly_id = insert_player("Renamed", "O'Dell"), insert_player("O’Dell", "O’Dell")
    owner_id, other_player_id = insert_player("Robert", "bob"), insert_player("bob")
    turkish_id = insert_player("İpek", "İpek")
    chosen_id, generated_id = insert_player("Countess"), insert_player("Sunny Ibex 529884")
    insert_player("D'Arcy"), insert_player("D \u0301Arcy")
    insert_player("ops@example.com", "ops@example.com", is_staff=True)
    expected_names = dict(released_model.objects.values_list("id", "name"))
    apply_all_migrations()

    assert dict(Player.objects.values_list("id", "name")) == expected_names
    for identifier, expected_ids in {
        "o'dell": [straight_id, curly_id],
        "o’dell": [curly_id, straight_id],
        "ipek": [turkish_id],
        "BOB": [owner_id],
    }.items():
        assert [player.id for player in find_login_candidates(identifier, is_staff=False)] == expected_ids
        assert find_active_player(identifier).id == expected_ids[0]

    # The holder of a conflicting name keeps it until they rename, and nobody else can take it afterwards.
    other_player = create_client(other_player_id)
    other_player.call("PATCH", "/me", {"name": "bob"})
    other_player.call("PATCH", "/me", {"name": "Somebody"})
    assert other_player.get_error("PATCH", "/me", {"name": "b0b"}) == (409, "name_taken")

    for player_id, username, expected_name in ((chosen_id, "Ada", "Countess"), (generated_id, "Eve", "Eve")):
        credentials = {"username": username, "password": PASSWORD}
        session = create_client(player_id).post("/auth/register", credentials, expect=201)
        assert session["player"]["name"] == expected_name

    query = PlayerQuery(player="d’arcy")
    [(cursor, first_row)] = PLAYERS.fetch_rows(query, None, 1)
    [(_, second_row)] = PLAYERS.fetch_rows(query, cursor, 10)
    assert {first_row["name"], second_row["name"]} == {"D'Arcy", "D \u0301Arcy"}


def test_stored_addresses_are_normalized_and_leave_cached_board_pages(migrating_db, monkeypatch):
    client = ApiClient.register("Pat", "pat@example.com")
    client.win_game()
    username_owner = ApiClient.register("Bold Fox 123456")
    username_owner.call("PATCH", "/me", {"name": "Robert"})
    address, stored_email = "pat.doe@example.com", "pat@example.com\u200b"
    columns = build_released_columns(address, address)
    Player.objects.filter(public_id=client.id).update(**columns, email=stored_email, email_verified=True)
    PendingMail.objects.update(address=stored_email)

    def get_board_name():
        return ApiClient().get(f"/leaderboards/daily/{TODAY}")["results"][0]["player"]["name"]

    assert get_board_name() == address
    monkeypatch.setattr(data_migration, "generate_name", iter(["Bold Fox 123456", "Calm Owl 654321"]).__next__)
    revert_to_released_schema()
    apply_all_migrations()

    assert get_board_name() == "Calm Owl 654321"
    me = client.get("/me")
    assert (me["username"], me["email"], me["email_verified"]) == (address, "pat@example.com", True)
    assert PendingMail.objects.get().address == "pat@example.com"
    for identifier in (address, "pat@example.com"):
        assert find_login_candidates(identifier, is_staff=False) == [client.load_player()]


def test_restore_migrates_a_released_backup_on_its_own_connection(tmp_path, deployment_settings):
    backup_path = tmp_path / "released.backup"
    with closing(sqlite3.connect(backup_path)) as backup, backup:
        backup.executescript((Path(__file__).parents[1] / "data" / "stored-0.1.0" / "database.sql").read_text())
        backup.execute("UPDATE accounts_player SET name = email, email = email || char(8203) WHERE id = 1")
        backup.execute("UPDATE accounts_pendingmail SET address = address || char(8203)")
    result = run_command(tmp_path, "restore", backup_path, **deployment_settings)
    assert result.returncode == 0, result.stdout + result.stderr
    [(name, email, address)] = query_database(
        tmp_path,
        deployment_settings,
        "SELECT name, email, address FROM accounts_player p JOIN accounts_pendingmail m ON m.player_id = p.id",
    )
    assert GENERATED_NAME.fullmatch(name)
    assert email == address == "jose@example.com"


@pytest.mark.once
def test_migration_computes_the_current_keys():
    """A failure means that the stored keys or addresses need a new migration."""
    for text in (text for first, others in SPELLINGS + ADDRESSES for text in (first, *others)):
        assert data_migration.get_case_key(text) == names.get_case_key(text)
        assert data_migration.get_confusable_key(text) == names.get_confusable_key(text)
    for expected, spellings in ADDRESSES:
        assert set(map(data_migration.normalize_email, spellings)) == {expected}
