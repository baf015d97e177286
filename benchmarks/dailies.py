"""Measures the CPU time to generate a daily, and an independently written careful player's win rate on dailies."""

import argparse
import random
import time
from statistics import mean, median

from other_players import choose_careful_move, generate_seeds_and_dates, play_game
from tqdm import tqdm

from tripeaks.fairness.dealing import generate_daily_deal, generate_practice_deal
from tripeaks.fairness.difficulty import ACCEPTED_WIN_COUNTS, get_difficulty


def report_win_rates(name, rates):
    low_rate_count = sum(rate < 1 / 20 for rate in rates)
    print(
        f"{name:16} {len(rates):4} deals, won {mean(rates):.0%} on average, "
        f"under 1 in 20 on {low_rate_count} ({low_rate_count / len(rates):.1%})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--games", type=int, default=100, help="on each deal")
    parser.add_argument("--seed", default="dailies")
    options = parser.parse_args()
    rng, days = random.Random(options.seed), generate_seeds_and_dates(options.seed, options.days)

    def measure_win_rate(deck):
        return mean(not play_game(deck, choose_careful_move, rng)[1].remaining for _ in range(options.games))

    generate_daily_deal(*days[0])  # Loads the compiled code.
    cpu_seconds, candidate_counts, rates, winnable_deal_rates = [], [], {band: [] for band in ACCEPTED_WIN_COUNTS}, []
    for seed, date in tqdm(days, disable=None):
        started = time.process_time()
        deal = generate_daily_deal(seed, date)
        cpu_seconds.append(time.process_time() - started)
        candidate_counts.append(deal.candidate + 1)
        rates[get_difficulty(date)].append(measure_win_rate(deal.deck))
        winnable_deal_rates.append(measure_win_rate(generate_practice_deal(seed, "", True, True).deck))

    print(f"CPU a daily: mean {mean(cpu_seconds) * 1000:.0f} ms, most {max(cpu_seconds) * 1000:.0f} ms")
    print(f"Candidates a daily: median {median(candidate_counts):.0f}, most {max(candidate_counts)}")
    for band in filter(rates.get, rates):
        report_win_rates(band, rates[band])
    report_win_rates("all dailies", [rate for band in rates.values() for rate in band])
    report_win_rates("merely winnable", winnable_deal_rates)


if __name__ == "__main__":
    main()
