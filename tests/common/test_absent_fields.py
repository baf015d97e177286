"""Bodies from serializers that have no null."""

import pytest

from common.validation import Body
from tests.support.api_client import PASSWORD, ApiClient
from tests.support.routes import list_routes
from tests.support.times import TODAY

pytestmark = pytest.mark.once


@pytest.mark.parametrize("slot", [0, 0.0, "", None])
def test_a_draw_with_an_unset_slot_draws(player, slot):
    body = {"seq": 0, "moves": [{"type": "draw", "slot": slot}]}
    game = player.post(f"/games/{player.start_custom()['id']}/moves", body)
    assert (game["seq"], game["stock_left"], game["waste"]) == (1, 22, "TD")


@pytest.mark.parametrize(
    ("move_type", "slot", "code"),
    [("draw", False, "invalid_request"), ("play", "", "invalid_request"), ("play", 0, "card_face_down")],
)
def test_other_slot_values_are_not_absent(player, move_type, slot, code):
    body = {"seq": 0, "moves": [{"type": move_type, "slot": slot}]}
    assert player.get_error("POST", f"/games/{player.start_custom()['id']}/moves", body)[1] == code


def test_every_optional_field_parses_an_empty_string_as_its_default():
    assert list_routes()  # Imports every view.
    optional_fields = [
        (model, name, field)
        for model in Body.__subclasses__()
        for name, field in model.model_fields.items()
        if not field.is_required()
    ]
    assert {"date", "player_id", "name", "commitment", "wrap", "game_ids"} <= {name for _, name, _ in optional_fields}
    for model, name, field in optional_fields:
        body = model.__pydantic_validator__.validate_assignment(model.model_construct(), name, "")
        assert getattr(body, name) == field.get_default(call_default_factory=True), (model, name)


def test_empty_optional_fields_are_absent(player, other):
    assert player.start(date="")["date"] == TODAY
    assert player.call("PATCH", "/me", {"name": ""})["name"] == player.name
    request = player.post("/friend-requests", {"player_id": "", "name": other.name}, expect=201)
    assert request["player"]["id"] == other.id
    assert other.post("/friend-requests", {"player_id": player.id, "name": ""}, expect=201)["state"] == "friend"


def test_empty_and_omitted_fields_have_the_same_idempotency_digest(player):
    options = {"expect": 201, "headers": {"Idempotency-Key": "key"}}
    game = player.post("/games", {"mode": "practice", "client_seed": "", "commitment": "", "wrap": ""}, **options)
    assert game["wrap"] is True
    assert player.post("/games", {"mode": "practice"}, **options) == game


@pytest.mark.parametrize(("mode", "field"), [("archive", "date"), ("replay", "game_id"), ("custom", "deck")])
def test_an_empty_required_field_is_an_error(player, mode, field):
    assert [error["field"] for error in player.start(mode, expect=400, **{field: ""})["errors"]] == [field]


def test_an_empty_email_still_removes_the_address(db, clock):
    player = ApiClient.register("Ada", "ada@example.com")
    player.call("PUT", "/me/email", {"password": PASSWORD, "email": ""})
    assert player.get("/me")["email"] is None
