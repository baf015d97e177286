import datetime as dt

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from challenges import days
from challenges.models import Deal
from leaderboard.models import Board, Change
from operations.models import TaskRun
from tests.support.remote import METRICS_TOKEN, parse_samples


@pytest.fixture
def scrape_metrics(db, clock, client, settings):
    settings.METRICS_TOKEN = METRICS_TOKEN
    return lambda: parse_samples(client.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text)


def test_metrics_are_disabled_without_a_token(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer None"}).status_code == 404


@pytest.mark.parametrize("header", ["", "Bearer ", "Bearer wrong", "Bearer é", METRICS_TOKEN])
def test_metrics_require_the_token(client, settings, header):
    settings.METRICS_TOKEN = METRICS_TOKEN
    assert client.get("/metrics", headers={"Authorization": header}).status_code == 401


def test_the_deal_days_gauge_counts_consecutive_dates_from_today(scrape_metrics):
    assert scrape_metrics()[("tripeaks_deal_days_in_hand",)] == 0
    for day_offset in (-1, 0, 1, 2, 4):
        Deal.objects.create(kind="daily", date=days.get_today() + day_offset * days.DAY, deck=b"")
    assert scrape_metrics()[("tripeaks_deal_days_in_hand",)] == 3


def test_board_repairs_and_pending_changes_are_reported(scrape_metrics):
    Board.objects.bulk_create([Board(id=1, repairs=2), Board(id=2, repairs=3)])
    Change.objects.bulk_create(Change(board=1, player_id=1, applied=applied) for applied in (False, False, True))
    samples = scrape_metrics()
    assert (samples[("tripeaks_board_repairs_total",)], samples[("tripeaks_board_changes_waiting",)]) == (5, 2)


def test_task_age_is_infinite_until_the_first_success(scrape_metrics):
    TaskRun.objects.create(task="games.tasks.expire_games", succeeded_at=timezone.now() - dt.timedelta(seconds=90))
    samples = scrape_metrics()
    assert samples["tripeaks_task_age_seconds", "games.tasks.expire_games"] == 90
    assert samples["tripeaks_task_age_seconds", "accounts.tasks.send_mail"] == float("inf")


def test_unknown_paths_and_methods_share_one_series(scrape_metrics, client):
    series = ("tripeaks_request_seconds_count", "other", "other", "404")
    initial_count = scrape_metrics().get(series, 0)
    for index in range(3):
        client.generic(f"VERB{index}", f"/api/v1/path{index}")
    assert scrape_metrics()[series] == initial_count + 3


def test_requests_are_still_reported_while_the_database_is_down(scrape_metrics):
    def raise_operational_error(*_):
        raise OperationalError

    assert scrape_metrics()[("tripeaks_database_up",)] == 1
    with connection.execute_wrapper(raise_operational_error):
        samples = scrape_metrics()
    assert samples[("tripeaks_database_up",)] == 0
    assert samples["tripeaks_request_seconds_count", "GET", "metrics", "200"] >= 1
