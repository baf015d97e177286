"""Checks `tripeaks solve` against a plain search in C, and measures its speed, slowest deal, memory and start-up.

    python benchmarks/solver.py

The baseline is baselines/plain_search.c, whose header describes its input and output.
Needs Linux and `cc`. Exits with 1 if a result differs or a solution does not replay.
"""

import argparse
import itertools
import json
import os
import resource
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tripeaks.cards import get_card_names
from tripeaks.moves import deserialize_move
from tripeaks.rules import Position, replay_moves
from tripeaks.solver import GOALS, is_winnable_by_forced_draws, solve
from tripeaks.solver.study import generate_study_deck

SOLVE = [Path(sys.executable).with_name("tripeaks"), "solve", "--json"]
WRAPS = {True: "wrap", False: "no wrap"}
START_UP_RUNS = 5
SPEED_RUNS = 3
BASELINE_SOURCE = Path(__file__).parent / "baselines" / "plain_search.c"


class ProcessTimes(NamedTuple):
    cpu_seconds: float
    wall_seconds: float


class BaselineRun(NamedTuple):
    results: list[list[int]]
    cpu_seconds_per_deal: float


def write_deals(path, decks):
    path.write_text("".join(" ".join(get_card_names(deck)) + "\n" for deck in decks))
    return path


def build_solve_command(goal, wrap, file):
    return [*SOLVE, "--goal", goal, *([] if wrap else ["--no-wrap"]), file]


def measure_command(command, output=os.devnull, environment=None):
    with open(output, "w") as stdout:
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        subprocess.run(command, stdout=stdout, env=environment, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return ProcessTimes(
        after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.perf_counter() - started
    )


def run_baseline(program, file, wrap, *arguments):
    command = [program, *arguments, *([] if wrap else ["nowrap"])]
    process = subprocess.run(command, input=file.read_text(), capture_output=True, text=True, check=True)
    results = [list(map(int, line.split())) for line in process.stdout.splitlines()]
    return BaselineRun(results, float(process.stderr.split()[0]) / 1000)


def matches_baseline(deck, wrap, goal, result, expected):
    winnable, fewest_draws, best_score, _ = expected
    if not (winnable and result["winnable"]):
        return result["winnable"] == winnable
    end = replay_moves(deck, wrap, map(deserialize_move, result["moves"]))
    score = end.points(ended=True).total
    is_best = {"winnable": True, "draws": end.drawn == fewest_draws, "score": score == best_score}[goal]
    return is_best and (end.outcome(), end.drawn, score) == ("won", result["draws"], result["score"])


def compare_with_baseline(directory, decks, repeats):
    """Return the mismatch count. The solver repeats the deals so that start-up noise does not dominate its time."""
    program, output = directory / "baseline", directory / "answers.jsonl"
    subprocess.run(["cc", "-O2", "-o", program, BASELINE_SOURCE], check=True)
    single_deal_file, deals = write_deals(directory / "one.txt", decks[:1]), write_deals(directory / "deals.txt", decks)
    print("\n| answer | rules | baseline, ms | ours, ms | ratio | wrong |\n|---|---|---|---|---|---|")
    total_mismatch_count = 0
    for wrap, rules in WRAPS.items():
        plain, scored = run_baseline(program, deals, wrap), run_baseline(program, deals, wrap, "score")
        for goal in GOALS:
            baseline, repeat_count = (scored, 1) if goal == "score" else (plain, repeats)
            repeated_deals_file = write_deals(directory / "many.txt", decks * repeat_count)
            start_up_seconds = statistics.median(
                measure_command(build_solve_command(goal, wrap, single_deal_file)).cpu_seconds
                for _ in range(START_UP_RUNS)
            )
            cpu_seconds = statistics.median(
                measure_command(build_solve_command(goal, wrap, repeated_deals_file), output).cpu_seconds
                for _ in range(SPEED_RUNS)
            )
            solver_seconds = (cpu_seconds - start_up_seconds) / (len(decks) * repeat_count - 1)
            results = map(json.loads, output.read_text().splitlines()[: len(decks)])
            rows = zip(decks, results, baseline.results, strict=True)
            mismatch_count = sum(
                not matches_baseline(deck, wrap, goal, result, expected) for deck, result, expected in rows
            )
            baseline_seconds = baseline.cpu_seconds_per_deal
            ratio = baseline_seconds / solver_seconds
            cells = f"{baseline_seconds * 1000:.1f} | {solver_seconds * 1000:.3f} | {ratio:.0f}x"
            print(f"| {goal} | {rules} | {cells} | {mismatch_count} of {len(decks):,} |", flush=True)
            total_mismatch_count += mismatch_count
    return total_mismatch_count + compare_forced_draws(directory, program, decks[: len(decks) // 4])


def compare_forced_draws(directory, program, decks):
    deals, mismatch_count = write_deals(directory / "deals.txt", decks), 0
    for wrap in WRAPS:
        for deck, expected in zip(decks, run_baseline(program, deals, wrap, "voluntary").results, strict=True):
            mismatch_count += is_winnable_by_forced_draws(Position.opening(deck, wrap)) != (expected[-1] == 0)
    print(f"\nWinnable by forced draws alone: {mismatch_count} of {len(WRAPS) * len(decks):,} wrong")
    return mismatch_count


def measure_solve_time(positions, goal):
    started = time.thread_time()
    for position in positions:
        solve(position, goal)
    return time.thread_time() - started


def report_slowest(decks):
    openings = [Position.opening(deck, wrap) for deck in decks for wrap in WRAPS]
    for goal in GOALS:
        solve(openings[0], goal)
        slowest = max(measure_solve_time([opening], goal) for opening in openings)
        print(f"Slowest of {len(openings):,} for {goal}: {slowest * 1000:.2f} ms")
    games = [
        [opening, *opening.iter_positions(solution.moves[:-1])]
        for opening in openings[:400]
        if (solution := solve(opening))
    ]
    slowest = max(measure_solve_time(positions, "score") for positions in games)
    print(f"Best score from every position of a game, slowest of {len(games)}: {slowest * 1000:.0f} ms")


def report_memory(directory, seed, count):
    deals = write_deals(
        directory / "memory.txt", (generate_study_deck(seed, deal_index) for deal_index in range(count))
    )
    checkpoints = (count // 100, count // 10, count)
    for goal in GOALS:
        peaks = []
        # Standard input stays open after the last deal, so the process is still running when it is measured.
        with (
            subprocess.Popen(["cat", deals, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as feeder,
            subprocess.Popen(
                build_solve_command(goal, True, "-"), stdin=feeder.stdout, stdout=subprocess.PIPE
            ) as solver,
        ):
            for solved_count, _ in enumerate(itertools.islice(solver.stdout, count), 1):
                if solved_count in checkpoints:
                    kilobytes = int(Path(f"/proc/{solver.pid}/status").read_text().split("VmHWM:")[1].split()[0])
                    peaks.append(f"{kilobytes / 1024:.0f} MB after {solved_count:,}")
            feeder.stdin.close()
        print(f"Peak memory for {goal}: {', '.join(peaks)}", flush=True)


def report_start_up(directory, deck):
    single_deal_file = write_deals(directory / "one.txt", [deck])
    for goal in GOALS:
        environment = os.environ | {"NUMBA_CACHE_DIR": str(directory / f"cache-{goal}")}
        cold, *warm = (
            measure_command(build_solve_command(goal, True, single_deal_file), environment=environment)
            for _ in range(1 + START_UP_RUNS)
        )
        warm_seconds = statistics.median(run.wall_seconds for run in warm)
        print(f"One deal for {goal}: {cold.wall_seconds:.1f} s cold, {warm_seconds:.2f} s warm")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=2000, help="how many to compare and time (default: 2000)")
    parser.add_argument("--repeats", type=int, default=10, help="passes for the two quick answers (default: 10)")
    parser.add_argument("--memory-deals", type=int, default=100_000, help="default: 100000")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="default: a fresh one")
    options = parser.parse_args()
    decks = [generate_study_deck(options.seed, deal_index) for deal_index in range(options.deals)]
    print(f"Seed {options.seed}")
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        mismatch_count = compare_with_baseline(directory, decks, options.repeats)
        report_slowest(decks)
        report_start_up(directory, decks[0])
        report_memory(directory, options.seed, options.memory_deals)
    sys.exit(mismatch_count > 0)


if __name__ == "__main__":
    main()
