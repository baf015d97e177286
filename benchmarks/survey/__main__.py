"""Times every endpoint, admin list, task and command on a small database and on a large one, and measures storage."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path
from timeit import timeit

from benchmarks.stack import run_production_stack
from config.schedule import TASK_INTERVAL_SECONDS
from tests.support.processes import TRIPEAKS, build_environment, run_server

DEMO_DAY_COUNT = 30
ROUND_COUNT = 5


def run_survey(settings, player_count, history_days, friend_count):
    from benchmarks import population
    from benchmarks.survey.calls import measure_endpoints
    from benchmarks.survey.player_history import create_player_with_history
    from challenges import days
    from config.celery import app

    data_dir, seconds = settings["TRIPEAKS_DATA_DIR"], {}

    def measure_command(*arguments):
        command, env = [TRIPEAKS, *map(str, arguments)], build_environment(data_dir, **settings)
        started_at = time.perf_counter()
        result = subprocess.run(command, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        seconds[f"tripeaks {arguments[0]}"] = [time.perf_counter() - started_at]

    # `demo` rejects a database with non-simulated accounts, which an earlier `run_survey` call creates.
    population.run_sql("UPDATE accounts_player SET is_simulated = true WHERE NOT is_staff AND NOT is_simulated")
    measure_command("demo", "--players", player_count, "--days", DEMO_DAY_COUNT)
    history_token = create_player_with_history(f"history of {history_days}", history_days, friend_count)
    population.run_vacuum_and_checkpoint()
    measure_command("rebuild_boards")
    measure_command("audit", "--date", days.get_today() - days.DAY)
    measure_command("backup", Path(data_dir, f"backup-{player_count}"))
    with run_server(data_dir, "web", **settings) as url:
        seconds |= measure_endpoints(url, history_token, ROUND_COUNT)
    # A task's registered name can differ from the import path of its function.
    app.loader.import_default_modules()
    for name in TASK_INTERVAL_SECONDS:
        seconds[f"task {name.rpartition('.')[2]}"] = [timeit(app.tasks[name], number=1)]
    return {label: 1000 * statistics.median(times) for label, times in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000, help="in the large database")
    parser.add_argument("--years", type=float, default=3, help="of history for one player of the large database")
    options = parser.parse_args()
    with run_production_stack(TRIPEAKS_RATE_LIMIT_SCALE="100") as (_, _, settings):
        from benchmarks.survey.storage import measure_bytes_per_game

        small = run_survey(settings, player_count=30, history_days=ROUND_COUNT + 2, friend_count=5)
        bytes_by_table = measure_bytes_per_game(3000)
        print(
            f"Bytes a game: {sum(bytes_by_table.values()):.0f}",
            {table: round(size) for table, size in bytes_by_table.items()},
        )
        large = run_survey(settings, -(-options.games // DEMO_DAY_COUNT), round(365 * options.years), friend_count=490)
    print("| what | small, ms | large, ms |\n|---|---|---|")
    for label in sorted(large, key=large.get, reverse=True):
        print(f"| {label} | {small[label]:,.1f} | {large[label]:,.1f} |")


main()
