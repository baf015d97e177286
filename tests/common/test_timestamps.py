import datetime as dt
import re

import pytest

from audit.pages.csv_export import iter_csv_lines
from common.responses import format_timestamp, to_json
from tests.support.routes import list_routes, make_owner
from tests.support.times import CLOSE_TIME, TODAY

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2027-01-02T00:15:00Z", "2027-01-02T00:15:00.000000Z"),
        ("2027-01-02T00:15:00.000001Z", "2027-01-02T00:15:00.000001Z"),
        ("2027-01-02T00:15:00.5Z", "2027-01-02T00:15:00.500000Z"),
        ("2027-01-02T00:15:53.667098+02:00", "2027-01-01T22:15:53.667098Z"),
    ],
)
def test_json_and_csv_have_six_fractional_digits_in_utc(text, expected):
    row = {"at": dt.datetime.fromisoformat(text), "date": dt.date(2027, 1, 2)}
    assert format_timestamp(row["at"]) == expected
    assert to_json(row).decode() == f'{{"at":"{expected}","date":"2027-01-02"}}'
    assert list(iter_csv_lines(["at", "date"], [row]))[1].decode() == f'"{expected}","2027-01-02"\r\n'


def test_text_that_resembles_a_timestamp_is_unchanged():
    assert to_json({"client_seed": "2027-01-02T00:15:00Z"}) == b'{"client_seed":"2027-01-02T00:15:00Z"}'


def test_an_unsupported_type_raises():
    with pytest.raises(TypeError):
        to_json({CLOSE_TIME})


def test_every_route_uses_one_format(db, clock):
    owner = make_owner()
    routes = [route for route in list_routes() if route.method == "GET"]
    text = "".join(owner.api.send("GET", route.build_path(owner.values)).text for route in routes)
    timestamps = re.findall(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.+Z]*[\dZ]", text)
    assert {re.sub(r"\d", "0", timestamp) for timestamp in timestamps} == {"0000-00-00T00:00:00.000000Z"}


def test_an_error_detail_uses_the_same_format(player):
    player.start()
    assert player.get(f"/daily/{TODAY}/proof", expect=409)["detail"].endswith("until 2027-01-03T00:15:00.000000Z.")
