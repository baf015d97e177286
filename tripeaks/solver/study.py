"""Solver statistics over random deals, for `tripeaks study`."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median_low

from tripeaks.cards import Deck
from tripeaks.fairness.shuffle import SEED_BYTES, generate_practice_candidate
from tripeaks.rules import Position
from tripeaks.solver.answers import is_winnable_by_forced_draws, solve

MAX_SEED = 256**SEED_BYTES - 1


@dataclass
class Study:
    deal_count: int = 0
    fewest_draws: Counter[int] = field(default_factory=Counter)
    """A histogram of the winnable deals by their minimum number of draws."""
    voluntary_draw_deal_count: int = 0
    """The number of deals that can be won only by drawing while a card is playable."""

    @property
    def winnable_count(self) -> int:
        return self.fewest_draws.total()

    @property
    def median_draws(self) -> int | None:
        return median_low(self.fewest_draws.elements()) if self.winnable_count else None

    def count_needing_at_least(self, draws: int) -> int:
        return sum(count for fewest, count in self.fewest_draws.items() if fewest >= draws)

    def add_deal(self, opening: Position) -> None:
        self.deal_count += 1
        if solution := solve(opening, "draws"):
            self.fewest_draws[solution.draws] += 1
            self.voluntary_draw_deal_count += not is_winnable_by_forced_draws(opening)

    def add_study(self, other: Study) -> None:
        self.deal_count += other.deal_count
        self.fewest_draws += other.fewest_draws
        self.voluntary_draw_deal_count += other.voluntary_draw_deal_count


def generate_study_deck(seed: int, deal_index: int) -> Deck:
    """Uses the production shuffle, so `seed` and `deal_index` give the same deck on any machine."""
    return generate_practice_candidate(
        seed.to_bytes(SEED_BYTES), "study", wrap=True, winnable=False, candidate=deal_index
    )


def run_study(seed: int, wrap: bool, deal_indices: range) -> Study:
    study = Study()
    for deal_index in deal_indices:
        study.add_deal(Position.opening(generate_study_deck(seed, deal_index), wrap))
    return study
