"""python -m benchmarks.live [idle] [latency] [seekers] [calls] [ratings]"""

import argparse
import asyncio
from contextlib import ExitStack

from benchmarks.stack import run_production_stack
from tests.support.processes import run_server

PARTS = ("idle", "latency", "seekers", "calls", "ratings")


def main():
    parser = argparse.ArgumentParser(description="Measure sockets, matchmaking and ratings.")
    parser.add_argument("parts", nargs="*", choices=PARTS, help="default: all")
    parts = parser.parse_args().parts or PARTS
    with run_production_stack(TRIPEAKS_RATE_LIMIT_SCALE="1000") as (_, redis, settings), ExitStack() as stack:
        from benchmarks.live import matches, ratings, sockets
        from server.resources import raise_open_file_limit

        raise_open_file_limit()

        def run_web(worker_count):
            return run_server(settings["TRIPEAKS_DATA_DIR"], "web", "--workers", str(worker_count), **settings)

        if "idle" in parts:
            with run_web(2) as url:
                asyncio.run(sockets.measure_idle_sockets(url))
        if "latency" in parts:
            with run_web(1) as url, run_web(1) as other_url:
                asyncio.run(sockets.measure_event_latency([url, other_url]))
                print("With Redis down:")
                redis.kill()
                asyncio.run(sockets.measure_event_latency([url, other_url]))
                redis.start()
        url = stack.enter_context(run_web(2))
        if "seekers" in parts:
            matches.measure_seekers(url)
        if "calls" in parts:
            matches.measure_calls(url)
        if "ratings" in parts:
            ratings.measure_rating_order()


main()
