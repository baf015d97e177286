"""`python -m tests.operations.record_stored_data VERSION` records a database and responses for upgrade tests.

The players are simulated, and their passwords and tokens are valid only in this fixture.
"""

import datetime as dt
import os
import sys
from pathlib import Path

import django
import orjson
import time_machine

DATES = [dt.date(2025, 12, 31), dt.date(2026, 1, 1)]


def play_two_days(clock):
    """Return (credentials, API client) pairs."""
    from challenges import dailies, days
    from tests.support.api_client import PASSWORD, ApiClient
    from tests.support.audit import (
        StaffClient,
        apply_script_timing,
        play_simulated_game,
        run_audit,
        simulate_honest_game,
    )

    member, guest, cheater = (
        ApiClient.register("José", "jose@example.com"),
        ApiClient.create_guest(),
        ApiClient.create_guest(),
    )
    member.add_friend(guest)
    for date in DATES:
        clock.move_to(days.get_open_time(date) + dt.timedelta(hours=12))
        deck = bytes(dailies.ensure_daily(date).deck)
        play_simulated_game(member, clock, simulate_honest_game(deck))
        play_simulated_game(guest, clock, simulate_honest_game(deck, won=date == DATES[0], seed=2))
        scripted_game = play_simulated_game(cheater, clock, apply_script_timing(simulate_honest_game(deck, seed=3)))
    practice = member.win_game(member.start("practice", winnable=True, wrap=False, client_seed="李明"))
    member.get(f"/games/{practice['id']}/review")
    member.share(practice)
    duel = guest.post(f"/duels/{member.create_duel(guest, practice)['id']}/accept")
    guest.resign({"id": duel["game_id"]})
    guest.play(guest.start_custom(), [18, 20])
    member.post("/reports", {"game_id": scripted_game["id"], "reason": "Too quick."}, expect=201)
    clock.shift(days.DAY)
    run_audit()
    StaffClient("admin", "admin").moderate("void", scripted_game, reason="Played by a script.")
    logins = [{"username": "José", "password": PASSWORD}, {"token": guest.token}, {"token": cheater.token}]
    return zip(logins, (member, guest, cheater), strict=True)


def fetch_stable_responses(player):
    export = player.get("/me/export")
    paths = [f"/games/{game['id']}/proof" for game in export["games"]]
    paths += [f"/shares/{share['code']}" for share in export["shares"]]
    paths += [f"/leaderboards/{standing['board']}/me" for standing in export["standings"]]
    # `url` depends on the server's address.
    responses = {path: {key: value for key, value in player.get(path).items() if key != "url"} for path in paths}
    return {**responses, "/me/export": {key: export[key] for key in export if key not in ("exported_at", "tokens")}}


def main(version):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test.utils import setup_test_environment

    setup_test_environment()
    output_directory = Path(__file__).parent.parent / "data" / f"stored-{version}"
    output_directory.mkdir()
    with time_machine.travel(dt.datetime.combine(DATES[0], dt.time(), dt.UTC), tick=False) as clock:
        call_command("migrate", verbosity=0)
        players = play_two_days(clock)
        (output_directory / "database.sql").write_text("\n".join(connection.connection.iterdump()) + "\n")
        # By then the open game has expired, so the responses are stable.
        clock.shift(dt.timedelta(days=31))
        responses = [{"login": login, "answers": fetch_stable_responses(player)} for login, player in players]
    (output_directory / "answers.json").write_bytes(orjson.dumps(responses) + b"\n")


if __name__ == "__main__":
    main(sys.argv[1])
