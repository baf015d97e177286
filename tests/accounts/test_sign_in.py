import pytest
from django.core import serializers

from accounts.models import Player, Token
from accounts.players import set_banned
from tests.support.api_client import PASSWORD, ApiClient
from tests.support.times import DAY, TODAY

ADA = {"username": "Ada", "password": PASSWORD}


def log_in(body=ADA, **options):
    return ApiClient(ApiClient().post("/auth/login", body, **options)["token"])


def test_a_guest_gets_a_name_and_a_token_that_is_stored_only_as_a_hash(player, other):
    me = player.get("/me")
    assert (me["id"], me["is_guest"], me["username"]) == (player.id, True, None)
    assert player.name != other.name
    stored = Token.objects.get(player=player.load_player())
    assert player.token not in serializers.serialize("json", [stored, stored.player])
    assert player.token.encode() not in bytes(stored.digest)


def test_registering_stores_an_argon2_hash(ada):
    assert (ada.get("/me")["name"], ada.get("/me")["is_guest"]) == ("Ada", False)
    assert ada.load_player().password.startswith("argon2$argon2id$")


def test_an_upgrade_keeps_the_token_the_games_and_the_rank(player):
    won = player.win_game()
    session = player.post("/auth/register", ADA, expect=201)
    assert (session["token"], session["player"]["id"]) == (player.token, player.id)
    assert log_in().get("/games")["results"] == [won]
    assert player.get(f"/leaderboards/daily/{TODAY}")["results"][0]["player"]["name"] == "Ada"


def test_retried_upgrade_returns_the_same_response_and_a_different_one_is_rejected(player):
    assert player.post("/auth/register", ADA, expect=201) == player.post("/auth/register", ADA, expect=201)
    for change in ({"username": "Eve"}, {"password": "another long one"}):
        assert player.get_error("POST", "/auth/register", ADA | change) == (409, "already_registered")
    assert Player.objects.count() == 1


def test_failed_upgrade_leaves_the_guest_unchanged(ada, player):
    before = player.get("/me")
    assert player.get_error("POST", "/auth/register", ADA) == (409, "name_taken")
    assert player.get("/me") == before


def test_registering_with_an_invalid_token_creates_no_account(anonymous_client):
    assert ApiClient("tp_dead").get_error("POST", "/auth/register", ADA) == (401, "invalid_token")
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("field", "value"),
    [("password", "short"), ("password", "password123"), ("password", "ｐａｓｓｗｏｒｄ"), ("email", "ada@")],
)
def test_weak_password_or_invalid_email_error_names_the_field(anonymous_client, field, value):
    assert anonymous_client.post("/auth/register", ADA | {field: value}, expect=400)["errors"][0]["field"] == field


@pytest.mark.parametrize("email", ["", " ", None])
def test_blank_email_is_stored_as_null(anonymous_client, email):
    assert anonymous_client.post("/auth/register", ADA | {"email": email}, expect=201)["player"]["email"] is None


def test_credentials_are_unicode_normalized(anonymous_client):
    session = anonymous_client.post("/auth/register", {"username": "José", "password": "crème brûlée"}, expect=201)
    credentials = {"username": " JOSE\u0301 ", "password": "cre\u0300me bru\u0302le\u0301e"}
    assert log_in(credentials).get("/me") == session["player"]


def test_wrong_password_and_unknown_username_return_identical_errors(ada, player, anonymous_client):
    ApiClient.register("Boss")
    Player.objects.filter(username="Boss").update(is_staff=True)
    changes = [{"password": "wrong"}, {"username": "Eve"}, {"username": player.name}, {"username": "Boss"}]
    first, *rest = (anonymous_client.post("/auth/login", ADA | change, expect=401) for change in changes)
    assert first["code"] == "invalid_credentials"
    assert rest == [first] * 3


def test_logging_in_never_merges_games(ada, player):
    game = player.start()
    assert ApiClient(player.post("/auth/login", ADA)["token"]).get("/games")["results"] == []
    assert player.get("/games")["results"] == [game]


def test_devices_are_listed_revoked_and_logged_out(ada, other, clock):
    clock.shift(DAY)
    phone = log_in(headers={"User-Agent": "Phone/1"})
    newest, oldest = ada.get("/me/tokens")["results"]
    assert (newest["device"], newest["current"], oldest["current"]) == ("Phone/1", False, True)
    assert other.get_error("DELETE", f"/me/tokens/{newest['id']}") == (404, "not_found")
    ada.call("DELETE", f"/me/tokens/{newest['id']}", expect=204)
    assert phone.get_error("GET", "/me") == (401, "invalid_token")
    tablet = log_in()
    ada.post("/auth/logout", expect=204)
    assert ada.get_error("GET", "/me") == (401, "invalid_token")
    assert len(tablet.get("/me/tokens")["results"]) == 1


def test_changing_the_password_revokes_other_tokens_immediately(ada, anonymous_client):
    phone, change = log_in(), {"password": PASSWORD, "new_password": "four tall peaks"}
    game = phone.start()
    assert ada.get_error("POST", "/me/password", change | {"password": "wrong"}) == (403, "wrong_password")
    assert ada.get_error("POST", "/me/password", change | {"new_password": "short"}) == (400, "invalid_request")
    phone.get("/me")
    ada.post("/me/password", change, expect=204)
    assert phone.get_error("GET", "/me") == phone.get_error("GET", f"/games/{game['id']}") == (401, "invalid_token")
    assert anonymous_client.get_error("POST", "/auth/login", ADA) == (401, "invalid_credentials")
    assert log_in(ADA | {"password": "four tall peaks"}).get("/me") == ada.get("/me")


def test_a_guest_has_no_password_or_email_to_change(player):
    assert player.get_error("POST", "/me/password", {"password": "", "new_password": PASSWORD}) == (
        409,
        "not_registered",
    )
    assert player.get_error("PUT", "/me/email", {"password": "", "email": "a@example.com"}) == (409, "not_registered")


def test_idle_tokens_expire_for_registered_players_only(ada, player, clock):
    idle_client = log_in()
    clock.shift(89 * DAY)
    ada.get("/me")
    clock.shift(DAY)
    assert idle_client.get_error("GET", "/me") == (401, "invalid_token")
    assert len(ada.get("/me/tokens")["results"]) == 1
    assert player.get("/me")["id"] == player.id


def test_banned_player_can_only_export_and_delete_the_account(ada, anonymous_client):
    game = ada.start()
    set_banned(ada.load_player().id, True)
    for method, path in (("GET", "/me"), ("POST", f"/games/{game['id']}/resign"), ("POST", "/games")):
        assert ada.get_error(method, path) == (403, "banned")
    assert anonymous_client.get_error("POST", "/auth/login", ADA) == (403, "banned")
    assert ada.get("/me/export")["player"]["id"] == ada.id
    ada.call("DELETE", "/me", expect=204)
