import re
from pathlib import Path
from typing import NamedTuple

from tripeaks.cards import parse_deck
from tripeaks.rules import Position

KNOWN_DEALS_PATH = Path(__file__).parents[2] / "data" / "known-deals.txt"


class KnownDeal(NamedTuple):
    opening: Position
    fewest_draws: int | None
    best_score: int | None


def load_known_deals(wrap):
    result_pattern = re.compile(rf"{'# wrap' if wrap else 'no wrap'} (?:lost|(\d+)/(\d+))")
    return [
        KnownDeal(
            Position.opening(parse_deck(line.partition("#")[0]), wrap),
            *(value and int(value) for value in result_pattern.search(line).groups()),
        )
        for line in KNOWN_DEALS_PATH.read_text().splitlines()
        if not line.startswith("#")
    ]
