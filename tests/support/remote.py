"""Access a server subprocess over HTTP and through its database."""

import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import psycopg
from prometheus_client.parser import text_string_to_metric_families

from tests.support.api_client import build_move_request
from tests.support.processes import wait_until
from tripeaks.rules import Position
from tripeaks.solver import solve

METRICS_TOKEN = "a-token-that-only-prometheus-has"

# Keep-alive is disabled, so that requests are distributed over all web processes.
_http = httpx.Client(trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


def query_database(data_dir, settings, sql):
    url = settings.get("DATABASE_URL")
    with closing(
        psycopg.connect(url) if url else sqlite3.connect(Path(data_dir) / "tripeaks.sqlite3", timeout=30)
    ) as database:
        cursor = database.execute(sql)
        rows = cursor.fetchall() if cursor.description else None
        database.commit()
        return rows


def send_request(url, method, path, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return _http.request(method, f"{url}/api/v1{path}", json=body, headers=headers, timeout=60)


def call_api(url, method, path, body=None, token=None):
    response = send_request(url, method, path, body, token)
    assert response.is_success, response.text
    return response.json()


def win_daily(url, data_dir, settings):
    """Win the daily as a new guest, one move per request. Return the session and the game."""
    session = call_api(url, "POST", "/auth/guest")
    game = call_api(url, "POST", "/games", {"mode": "daily"}, session["token"])
    [(deck,)] = query_database(data_dir, settings, f"SELECT deck FROM challenges_deal WHERE date = '{game['date']}'")
    for move in solve(Position.opening(bytes(deck)), "winnable").moves:
        game = call_api(
            url, "POST", f"/games/{game['id']}/moves", build_move_request(game["seq"], [move]), session["token"]
        )
    assert game["status"] == "won"
    return session, game


def get_daily_board(url, date):
    return [
        (row["player"]["id"], row["score"]) for row in call_api(url, "GET", f"/leaderboards/daily/{date}")["results"]
    ]


def wait_for_board_read(redis, url, token):
    """Wait until the web server at `url` reads a rank from `redis`. No worker may be running."""

    def is_read_from_redis():
        call_api(url, "GET", "/leaderboards/all-time/me", token=token)
        return "cmdstat_evalsha" in redis.client.info("commandstats")

    redis.client.config_resetstat()
    wait_until(is_read_from_redis)


def parse_samples(text):
    """Map (name, *label values) to each sample's value. Label values are sorted by label name."""
    return {
        (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def scrape_metrics(url):
    response = _http.get(f"{url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    return parse_samples(response.raise_for_status().text)
