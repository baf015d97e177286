from typing import Any

from django.core.management import BaseCommand

from challenges import days
from challenges.dailies import ensure_daily, ensure_upcoming_dailies
from challenges.models import Deal
from operations.database import check_clock, migrate_database
from tripeaks.moves import DRAW
from tripeaks.rules import Position


class Command(BaseCommand):
    help = "Migrates and makes sure of the dailies. It is safe to run several at once."

    def handle(self, **options: Any) -> None:
        check_clock()
        migrate_database()
        if not Deal.objects.exists():
            self.stdout.write("Dealing the first dailies. The solver is compiled once, which can take a minute.")
            self.stdout.flush()
        ensure_upcoming_dailies()
        _warm_numba_cache()


def _warm_numba_cache() -> None:
    """Populate Numba's cache, so that no request waits for JIT compilation."""
    from tripeaks.review import review
    from tripeaks.solver import is_winnable

    deal = ensure_daily(days.get_today())
    review(bytes(deal.deck), deal.wrap, bytes([DRAW]))
    is_winnable(Position.opening(bytes(deal.deck)))
