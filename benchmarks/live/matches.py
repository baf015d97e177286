"""Simultaneous seekers, and the time of each call. Import this module after `django.setup()`."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from statistics import median

import httpx
import orjson

from accounts.models import Relation
from benchmarks import population
from benchmarks.stack import PROXY_HEADERS
from challenges import match_deals
from challenges.models import PooledDeal
from multiplayer.models import Match
from tests.support.sockets import Socket

SEEKER_COUNT, BLOCKS_PER_SEEKER = 1000, 50
TIMED_MATCH_COUNT = 100


def fill_deal_pool():
    """No Celery runs here, so a pool that empties stays empty."""
    while PooledDeal.objects.count() < match_deals.POOL_SIZE:
        match_deals.fill_pool()


def build_headers(player_id):
    return {
        **PROXY_HEADERS,
        "X-Forwarded-For": f"10.{player_id >> 16}.{player_id >> 8 & 255}.{player_id & 255}",
        "Authorization": f"Bearer {population.get_token(player_id)}",
    }


async def seek_matches(url, player_ids, statuses):
    async def seek_match(player_id):
        headers = {**build_headers(player_id), "Idempotency-Key": "first"}
        async with httpx.AsyncClient(verify=False, trust_env=False, timeout=60) as client:
            for _ in range(100):
                response = await client.post(f"{url}/api/v1/matches", json={"kind": "rated"}, headers=headers)
                statuses[response.status_code] += 1
                if response.status_code != 503:
                    break
                await asyncio.sleep(int(response.headers["Retry-After"]))
        return response.raise_for_status().json()

    return await asyncio.gather(*map(seek_match, player_ids))


def measure_seekers(url):
    player_ids, statuses = population.add_players(SEEKER_COUNT), Counter()
    blocks = {(one, other) for one in player_ids for other in random.sample(player_ids, BLOCKS_PER_SEEKER)}
    Relation.objects.bulk_create(
        Relation(player_id=one, other_id=other, state=Relation.State.BLOCKED) for one, other in blocks if one != other
    )
    fill_deal_pool()
    population.run_vacuum_and_checkpoint()
    started_at = time.monotonic()
    responses = asyncio.run(seek_matches(url, player_ids, statuses))
    seconds = time.monotonic() - started_at
    matches = list(Match.objects.filter(challenger__in=player_ids))
    stored_seats = Counter((str(match.id), player_id) for match in matches for player_id in match.player_ids)
    reported_seats = Counter((match["id"], player_id) for match, player_id in zip(responses, player_ids, strict=True))
    pairs = [(match.challenger_id, match.opponent_id) for match in matches if match.opponent_id]
    violations = {
        "seats given twice": len(responses) - len({(match["id"], match["role"]) for match in responses}),
        "seats that differ from the responses": len(stored_seats.items() ^ reported_seats.items()),
        "players paired with themselves": sum(one == other for one, other in pairs),
        "blocked pairs": sum(pair in blocks or pair[::-1] in blocks for pair in pairs),
    }
    print(f"{SEEKER_COUNT} simultaneous seekers: {len(pairs)} pairs in {seconds:.1f} s, statuses {dict(statuses)}")
    print(", ".join(f"{count} {name}" for name, count in violations.items()))
    if any(violations.values()):
        raise SystemExit(1)
    Match.objects.filter(status="waiting").update(status="expired")


def measure_calls(url):
    """One player meets many opponents, so the later calls run on a long history."""
    [player_id, *opponent_ids], milliseconds = population.add_players(1 + TIMED_MATCH_COUNT), defaultdict(list)
    fill_deal_pool()
    client = httpx.Client(base_url=f"{url}/api/v1", trust_env=False)

    def record_time(label, function, *arguments, **options):
        started_at = time.perf_counter()
        result = function(*arguments, **options)
        milliseconds[label].append(1000 * (time.perf_counter() - started_at))
        return result

    def time_request(label, method, path, caller_id=player_id, **body):
        response = record_time(label, client.request, method, path, json=body or None, headers=build_headers(caller_id))
        return response.raise_for_status().json()

    def make_socket_move(game_id):
        socket.send_message(type="moves", id=1, game_id=game_id, seq=1, moves=[{"type": "draw"}])
        if (reply := socket.receive_message("reply"))["status"] != 200:
            raise SystemExit(orjson.dumps(reply))

    with Socket(url, additional_headers=PROXY_HEADERS) as socket:
        socket.send_message(type="auth", token=population.get_token(player_id))
        for opponent_id in opponent_ids:
            match = time_request("open a rated match", "POST", "/matches", kind="rated")
            other_game_id = time_request("take a seat", "POST", "/matches", opponent_id, kind="rated")["game_id"]
            time_request(
                "match move, REST", "POST", f"/games/{match['game_id']}/moves", seq=0, moves=[{"type": "draw"}]
            )
            record_time("match move, socket", make_socket_move, match["game_id"])
            socket.unread.clear()
            time_request("resign first", "POST", f"/games/{other_game_id}/resign", opponent_id)
            time_request("resign last, with ratings", "POST", f"/games/{match['game_id']}/resign")
            for path in ("/matches/{id}", "/matches/{id}/replay", "/matches", "/me/home", "/me/events", "/ratings"):
                time_request(f"GET {path}", "GET", path.format_map(match))
    print("| call | first 20 matches, ms | last 20, ms |\n|---|---|---|")
    for label, times in milliseconds.items():
        print(f"| {label} | {median(times[:20]):.1f} | {median(times[-20:]):.1f} |")
