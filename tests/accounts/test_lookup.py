"""Every spelling of a name or an email address finds its account."""

import pytest
from django.core import signing

from accounts.emails import normalize_email
from accounts.lookup import MAX_LOGIN_CANDIDATES, find_login_candidates
from accounts.models import PendingMail, Player
from tests.support.api_client import PASSWORD, ApiClient
from tests.support.audit import StaffClient

SPELLINGS = [
    ("O'Dell", ["O’Dell", "o‘dell", "OʼDell", "O`Dell", "O´Dell"]),
    ("O’Dell", ["O'Dell"]),
    ("İpek", ["ipek", "Ipek", "İPEK", "ıpek"]),
    ("Işık", ["IŞIK", "ışık", "işik"]),
    ("Anne-Marie", ["Anne–Marie", "Anne\u2011Marie", "Anne−Marie"]),
    ('Al "Ace"', ["Al “Ace”", "Al „Ace“", "Al «Ace»"]),
    ("Ștefan", ["Ştefan"]),
    ("علي12", ["علی۱۲", "علي١٢"]),
    ("ジョン・スミス", ["ｼﾞｮﾝ･ｽﾐｽ", "ジョン·スミス"]),
]
ADDRESSES = [
    ("zed@example.com", ["zed@example.com\u200b", "\ufeff zed@EXAMPLE.com\u00a0", "z\u00aded@example.com \u200b"]),
    ("zed@example.com", ["ｚｅｄ＠ｅｘａｍｐｌｅ．ｃｏｍ", "zed@example。com"]),
    ("Zed@bücher.de", ["Zed@xn--bcher-kva.de", "Zed@BU\u0308CHER.de", "Zed@XN--BCHER-KVA.DE"]),
    ("zed@xn--strae-oqa.de", ["zed@straße.de"]),
]


def find_login_ids(identifier, *, is_staff=False):
    return [str(player.public_id) for player in find_login_candidates(identifier, is_staff=is_staff)]


def register_with_confirmed_email(username, email):
    client = ApiClient.register(username, email)
    Player.objects.filter(public_id=client.id).update(email_verified=True)
    return client


@pytest.mark.parametrize(("username", "spellings"), SPELLINGS)
def test_every_spelling_finds_the_account(player, anonymous_client, username, spellings):
    owner, admin = ApiClient.register(username), StaffClient("Grace", "admin")
    admin.moderate("ban", players=[owner]), admin.moderate("unban", players=[owner])
    for spelling in spellings:
        credentials = {"username": spelling, "password": PASSWORD}
        assert anonymous_client.post("/auth/login", credentials)["player"]["id"] == owner.id
        assert anonymous_client.get_error("POST", "/auth/register", credentials) == (409, "name_taken")
        assert player.send("POST", "/friend-requests", {"name": spelling}).json()["player"]["id"] == owner.id
        assert [row["id"] for row in admin.list_rows("players", player=spelling)] == [owner.id]
        assert [entry["action"] for entry in admin.list_rows("log", player=spelling)] == ["unban", "ban"]


def test_staff_search_finds_a_logged_name_by_any_spelling_and_games_by_username(db, clock):
    owner, admin = ApiClient.register("İpek"), StaffClient("Grace", "admin")
    owner.call("PATCH", "/me", {"name": "O'Dell"})
    game = owner.lose_game()
    admin.moderate("reset_name", players=[owner])
    assert [entry["player_name"] for entry in admin.list_rows("log", player="o’dell")] == ["O'Dell"]
    assert [row["id"] for row in admin.list_rows("games", player="ipek")] == [game["id"]]


@pytest.mark.parametrize(("expected", "spellings"), ADDRESSES)
def test_every_spelling_of_an_address_has_one_canonical_form(anonymous_client, expected, spellings):
    owner = register_with_confirmed_email("Zed", spellings[0])
    assert owner.get("/me")["email"] == normalize_email(expected) == expected
    for spelling in spellings:
        me = owner.call("PUT", "/me/email", {"password": PASSWORD, "email": spelling})
        assert (me["email"], me["email_verified"]) == (expected, True)
        anonymous_client.post("/auth/forgot-password", {"email": spelling}, expect=202)
        assert find_login_ids(spelling) == [owner.id]
    assert [mail.address for mail in PendingMail.objects.filter(kind="reset")] == [expected] * len(spellings)


def test_address_of_only_invisible_characters_is_absent(db):
    assert ApiClient.register("Zed", "\u200b").get("/me")["email"] is None


def test_verification_link_with_a_non_canonical_address_stays_valid(anonymous_client):
    owner = ApiClient.register("Zed", "zed@example.com")
    token = signing.dumps([owner.id, "zed@example.com\u200b"], salt="verify email")
    anonymous_client.post("/auth/verify-email", {"token": token}, expect=204)
    assert owner.get("/me")["email_verified"] is True


def test_login_candidates_are_the_username_then_confirmed_addresses_up_to_a_limit(db):
    ApiClient.register("Unconfirmed", "pat@example.com")
    owners = [register_with_confirmed_email(f"Pat {index}", "pat@example.com") for index in range(MAX_LOGIN_CANDIDATES)]
    username_owner = register_with_confirmed_email("pat@example.com", "pat@example.com")
    assert find_login_ids("PAT@example.com") == [client.id for client in (username_owner, *owners[:-1])]


def test_staff_are_login_candidates_only_by_username_and_only_as_staff(ada):
    StaffClient("O'Hara", "admin", signed_in=False)
    Player.objects.update(email="both@example.com", email_verified=True)
    assert [staff.username for staff in find_login_candidates("o’hara", is_staff=True)] == ["O'Hara"]
    assert find_login_ids("both@example.com") == [ada.id]
    assert find_login_ids("both@example.com", is_staff=True) == find_login_ids("Ada", is_staff=True) == []
    assert find_login_ids("O'Hara") == find_login_ids("") == find_login_ids("@") == []


def test_sign_in_with_a_confirmed_email_address(anonymous_client):
    ApiClient.register("Unconfirmed", "pat@example.com")
    credentials = {"username": " PAT@example.com\u200b", "password": PASSWORD}
    assert anonymous_client.get_error("POST", "/auth/login", credentials) == (401, "invalid_credentials")
    owner = register_with_confirmed_email("Pat", "pat@example.com")
    # Another account's username does not shadow the address.
    anonymous_client.post("/auth/register", {"username": "pat@example.com", "password": "four tall peaks"}, expect=201)
    assert anonymous_client.post("/auth/login", credentials)["player"]["id"] == owner.id
