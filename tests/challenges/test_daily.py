import datetime as dt
from types import SimpleNamespace

import orjson
import pytest

from challenges import dailies
from challenges.models import Deal
from challenges.tasks import make_dailies
from tests.support.times import CLOSE_TIME, DAY, MILLISECOND, REVEAL_TIME, TODAY, TOMORROW
from tripeaks import solver
from tripeaks.cards import get_card_names
from tripeaks.fairness.verification import verify_proof


def test_daily_returns_the_opening_and_the_schedule(anonymous_client):
    daily = anonymous_client.get("/daily")
    deal = Deal.objects.get()
    deck = get_card_names(deal.deck)
    assert daily == {
        "date": TODAY,
        "opens_at": "2027-01-02T00:00:00.000000Z",
        "closes_at": "2027-01-03T00:00:00.000000Z",
        "reveals_at": "2027-01-03T00:15:00.000000Z",
        "commitment": deal.commitment.hex(),
        "difficulty": "hard",
        "wrap": True,
        "tableau": ["??"] * 18 + deck[18:28],
        "waste": deck[28],
        "stock_left": 23,
        "playable": [slot for slot in range(18, 28) if (deal.deck[slot] - deal.deck[28]) % 13 in (1, 12)],
    }
    assert anonymous_client.get(f"/daily/{TODAY}") == daily


def test_daily_cache_expires_at_midnight(anonymous_client, clock):
    first = anonymous_client.send("GET", "/daily")
    assert first["Cache-Control"] == "public, max-age=43200, must-revalidate"
    conditional_headers = {"If-None-Match": first["ETag"]}
    clock.move_to(CLOSE_TIME - MILLISECOND)
    revalidated = anonymous_client.send("GET", "/daily", headers=conditional_headers)
    assert (revalidated.status_code, revalidated["Cache-Control"]) == (304, "public, max-age=0, must-revalidate")
    clock.move_to(CLOSE_TIME)
    assert anonymous_client.get("/daily", headers=conditional_headers)["date"] == TOMORROW


def test_daily_date_is_utc_in_any_time_zone(anonymous_client, settings):
    settings.TIME_ZONE = "Pacific/Kiritimati"
    assert anonymous_client.get("/daily")["date"] == TODAY


@pytest.mark.parametrize("route", ["", "/proof", "/summary"])
@pytest.mark.parametrize("date", [TOMORROW, "2027-01-01", "0001-01-01", "9999-12-31"])
def test_future_or_undealt_date_is_not_found(anonymous_client, date, route):
    make_dailies()
    assert anonymous_client.get_error("GET", f"/daily/{date}{route}") == (404, "not_found")


def test_task_creates_eight_dailies_and_never_modifies_one(real_dealing, anonymous_client, clock):
    make_dailies()
    before = [row for page in anonymous_client.iter_pages("/daily/commitments?limit=3") for row in page]
    assert [row["date"] for row in before] == [f"2027-01-{day:02}" for day in range(9, 1, -1)]
    assert len(set(Deal.objects.values_list("seed", flat=True))) == 8
    clock.shift(DAY)
    make_dailies()
    newest, *rest = anonymous_client.get("/daily/commitments")["results"]
    assert (newest["date"], rest) == ("2027-01-10", before)


def test_until_filter_applies_to_every_page_of_commitments(real_dealing, anonymous_client):
    make_dailies()
    pages = anonymous_client.iter_pages("/daily/commitments?until=2027-01-04&limit=2")
    assert [[row["date"] for row in page] for page in pages] == [["2027-01-04", "2027-01-03"], [TODAY]]
    assert anonymous_client.get("/daily/commitments?until=2027-01-01") == {"next": None, "results": []}


@pytest.mark.parametrize("until", ["2027-01", "2027-02-30", "soon"])
def test_malformed_until_is_rejected(anonymous_client, until):
    assert anonymous_client.get_error("GET", f"/daily/commitments?until={until}") == (400, "invalid_request")


def test_daily_is_created_on_demand_without_celery(player, clock):
    make_dailies()
    clock.shift(40 * DAY)
    assert player.win_game()["date"] == player.get("/daily")["date"] == "2027-02-11"


def test_deal_with_an_invalid_solution_is_not_stored(real_dealing, db, monkeypatch):
    solve = solver.solve
    monkeypatch.setattr(solver, "solve", lambda *args: SimpleNamespace(moves=solve(*args).moves[:-1]))
    with pytest.raises(RuntimeError, match="disagree"):
        dailies.ensure_daily(dt.date(2027, 1, 2))
    assert not Deal.objects.exists()


def test_proof_is_available_at_reveal_and_matches_the_commitment(real_dealing, anonymous_client, clock):
    daily = anonymous_client.get("/daily")
    clock.move_to(REVEAL_TIME - MILLISECOND)
    assert anonymous_client.get_error("GET", f"/daily/{TODAY}/proof") == (409, "not_revealed")
    clock.move_to(REVEAL_TIME)
    proof = anonymous_client.get(f"/daily/{TODAY}/proof")
    assert TODAY in verify_proof(orjson.dumps(proof).decode(), daily["commitment"])
    assert proof["deck"][18:29] == [*daily["tableau"][18:], daily["waste"]]
