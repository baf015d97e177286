"""Reading and rebuilding a board of 100,000 entries and one of 1,000,000, on PostgreSQL and Redis."""

import argparse
import multiprocessing
import random
import re
import statistics
import time
from pathlib import Path

import django
import psycopg
from django.conf import settings
from django.core import signing
from django.test import Client, override_settings

from benchmarks.stack import PROXY_HEADERS, run_production_stack


def measure_seconds(function, *arguments):
    started_at = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started_at


def measure_reads(boards, round_count):
    """Return the median and maximum ms per read type and board, through Django, with the page cache cleared."""
    from benchmarks.population import get_token
    from leaderboard.pages import rendered_pages

    client = Client(headers={**PROXY_HEADERS, "Host": "localhost"})

    def fetch_uncached(url, headers=None):
        rendered_pages.clear()
        response = client.get(url, headers=headers)
        assert response.json()["results"], response.content

    durations_ms = {}
    for _ in range(round_count):
        for period, player_ids in boards.items():
            path, player_id = f"/api/v1/leaderboards/{period}", random.choice(player_ids)
            cursor = signing.Signer(salt=path).sign_object([random.randint(151, 200), player_id])
            reads = {
                "top page": (path,),
                "deep page": (f"{path}?cursor={cursor}",),
                "around me": (f"{path}/me", {"Authorization": f"Bearer {get_token(player_id)}"}),
            }
            for name, request in reads.items():
                durations_ms.setdefault(name, {}).setdefault(period, []).append(
                    1000 * measure_seconds(fetch_uncached, *request)
                )
    return {
        name: [(statistics.median(ms), max(ms)) for ms in by_board.values()] for name, by_board in durations_ms.items()
    }


def measure_rebuild(board_id):
    """Return (seconds, peak RSS in MB). Run it in a new process, so that the peak covers only the rebuild."""
    django.setup()
    from leaderboard.rebuilds import rebuild_cache

    started_at = time.perf_counter()
    assert rebuild_cache(board_id)
    seconds = time.perf_counter() - started_at
    return seconds, int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def stream_to_redis(redis, database_url, board_id):
    """Copy the standings to Redis with no other work: the lower bound for a rebuild."""
    query = "SELECT player_id, score FROM leaderboard_standing WHERE board = %s"
    with psycopg.connect(database_url) as connection, connection.cursor("plain") as cursor:
        cursor.execute(query, [board_id])
        while rows := cursor.fetchmany(5000):
            redis.zadd("plain", dict(rows))


def report_rebuild(redis, database_url, period, size):
    baseline_durations = []
    for _ in range(3):
        baseline_durations.append(measure_seconds(stream_to_redis, redis, database_url, period.id))
        redis.unlink("plain")
    redis.config_set("slowlog-log-slower-than", 500)
    redis.config_set("slowlog-max-len", 100_000)
    redis.slowlog_reset()
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        seconds, megabytes = sorted(pool.apply(measure_rebuild, [period.id]) for _ in range(3))[1]
    blocked_ms = max((entry["duration"] for entry in redis.slowlog_get(100_000)), default=0) / 1000
    bytes_per_entry = redis.memory_usage(f"tripeaks:board:{period.id}", samples=0) / size
    baseline_seconds = statistics.median(baseline_durations)
    ratio = seconds / baseline_seconds
    print(f"\nRebuild of {size:,}: {seconds:.2f} s, {ratio:.2f}x the streaming baseline ({baseline_seconds:.2f} s)")
    print(
        f"Peak memory {megabytes:.0f} MB; Redis blocked for at most {blocked_ms:.1f} ms; "
        f"{bytes_per_entry:.0f} bytes per entry"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[100_000, 1_000_000])
    sizes = parser.parse_args().sizes
    with run_production_stack() as (_, redis, environment):
        from benchmarks import population
        from challenges import days
        from leaderboard import tasks
        from leaderboard.periods import Period

        all_player_ids = population.add_players(max(sizes))
        boards = {
            Period("daily", days.get_today() - days_ago * days.DAY): all_player_ids[:size]
            for days_ago, size in enumerate(sizes)
        }
        for period, player_ids in boards.items():
            population.add_standings(player_ids, period.first_day)
        population.run_vacuum_and_checkpoint()
        tasks.sync_board_caches()

        print(f"| read | from | ms at {sizes[0]:,} | ms at {sizes[1]:,} | ratio | worst ms at {sizes[1]:,} |")
        print("|---" * 6 + "|")
        for source, url, round_count in (("Redis", settings.REDIS_URL, 300), ("SQL", "", 20)):
            with override_settings(REDIS_URL=url):
                measure_reads(boards, 5)
                for name, ((small, _), (large, worst)) in measure_reads(boards, round_count).items():
                    print(f"| {name} | {source} | {small:.2f} | {large:.2f} | {large / small:.2f} | {worst:.1f} |")
        report_rebuild(redis.client, environment["DATABASE_URL"], list(boards)[1], sizes[1])
        print(f"Drift check of both boards: {measure_seconds(tasks.check_drift):.2f} s")


if __name__ == "__main__":
    main()
