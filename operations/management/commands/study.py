import math
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from tripeaks.layout import STOCK_SIZE
from tripeaks.solver.study import MAX_SEED, Study, run_study

_BATCH_SIZE = 250
_HIGH_DRAW_COUNT = 20
_BAR_WIDTH = 50


def _format_table(study: Study) -> Iterator[str]:
    def format_share(count: int, total: int, total_label: str) -> str:
        return f"{count:>9,}  {count / total:6.1%} of {total_label}" if total else f"{count:>9,}"

    format_winnable_share = partial(format_share, total=study.winnable_count, total_label="winnable")
    rows = {
        "winnable": format_share(study.winnable_count, study.deal_count, "deals"),
        "median fewest draws": f"{'-' if study.median_draws is None else study.median_draws:>9}",
        f"need all {STOCK_SIZE} draws": format_winnable_share(study.fewest_draws[STOCK_SIZE]),
        f"need {_HIGH_DRAW_COUNT} or more": format_winnable_share(study.count_needing_at_least(_HIGH_DRAW_COUNT)),
        "winnable with no draw": format_winnable_share(study.fewest_draws[0]),
        "winnable only by drawing while a card plays": format_winnable_share(study.voluntary_draw_deal_count),
    }
    width = max(map(len, rows))
    return (f"{label:<{width}} {values}" for label, values in rows.items())


def _format_histogram(study: Study) -> Iterator[str]:
    max_count = max(study.fewest_draws.values(), default=1)
    yield "fewest draws     deals"
    for draws in range(STOCK_SIZE + 1):
        count = study.fewest_draws[draws]
        yield f"{draws:>12} {count:>9,} {'#' * math.ceil(_BAR_WIDTH * count / max_count)}".rstrip()


class Command(BaseCommand):
    help = "Solves random deals on all cores, and prints how many can be won and how many draws they need."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--deals", type=int, default=10_000, metavar="N", help="how many (default: 10000)")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="chooses the deals (default: 0)")
        parser.add_argument("--no-wrap", dest="wrap", action="store_false", help="King and Ace are not neighbours")

    def handle(self, *args: Any, deals: int, seed: int, wrap: bool, verbosity: int, **options: Any) -> None:
        if deals < 1:
            raise CommandError(f"--deals must be at least 1, not {deals}.")
        if not 0 <= seed <= MAX_SEED:
            raise CommandError(f"--seed must be from 0 to 2**{MAX_SEED.bit_length()} - 1, not {seed}.")
        batches = (range(start, min(start + _BATCH_SIZE, deals)) for start in range(0, deals, _BATCH_SIZE))
        study = Study()
        # Threads are sufficient, because the solver releases the GIL.
        with ThreadPoolExecutor(os.cpu_count()) as pool, tqdm(total=deals, unit=" deals", disable=not verbosity) as bar:
            for batch in pool.map(partial(run_study, seed, wrap), batches):
                study.add_study(batch)
                bar.update(batch.deal_count)
        title = f"{deals:,} random deals {'with' if wrap else 'without'} wrap, seed {seed}"
        self.stdout.write("\n".join([title, "", *_format_table(study), "", *_format_histogram(study)]))
