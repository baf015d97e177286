"""Creation and lookup of daily deals."""

import datetime as dt
import secrets
import threading

from challenges import days
from challenges.models import Deal
from common.problems import Problem
from common.responses import format_timestamp
from tripeaks.fairness.shuffle import SEED_BYTES, compute_commitment
from tripeaks.rules import Position

DAYS_AHEAD = 7

# When today's deal is missing, many requests need it at once. Only one thread per process builds it.
_creation_lock = threading.Lock()


def ensure_daily(date: dt.date) -> Deal:
    stored = Deal.objects.filter(date=date)
    if deal := stored.first():
        return deal
    with _creation_lock:
        if not stored.exists():
            # If two processes race, the first insert wins.
            Deal.objects.bulk_create([_build_daily(date)], ignore_conflicts=True)
    return stored.get()


def ensure_upcoming_dailies() -> None:
    today = days.get_today()
    for day_offset in range(DAYS_AHEAD + 1):
        ensure_daily(today + day_offset * days.DAY)


def get_opened_daily(date: dt.date) -> Deal:
    """Return the deal of today or of a past date. Create today's deal on demand if no task has created it."""
    today = days.get_today()
    if date == today:
        return ensure_daily(date)
    if date > today:
        raise Problem("not_found", f"The daily of {date} has not opened. Today in UTC is {today}.")
    if deal := Deal.objects.filter(date=date).first():
        return deal
    raise Problem("not_found", f"No daily was dealt on {date}.")


def require_revealed(date: dt.date) -> None:
    if not days.is_revealed(date):
        reveals_at = format_timestamp(days.get_reveal_time(date))
        raise Problem("not_revealed", f"The daily of {date} is secret until {reveals_at}.")


def _build_daily(date: dt.date) -> Deal:
    # Imported here: Numba is slow to load, and most web processes never need it.
    from tripeaks.fairness.dealing import generate_daily_deal
    from tripeaks.solver import solve

    seed = secrets.token_bytes(SEED_BYTES)
    deck, candidate = generate_daily_deal(seed, date)
    opening = Position.opening(deck)
    solution = solve(opening, "score")
    if solution is None or (final_position := opening.after(solution.moves)).outcome() != "won":
        raise RuntimeError(f"The solver and the rules engine disagree on the daily of {date}.")
    return Deal(
        kind=Deal.Kind.DAILY,
        date=date,
        deck=deck,
        seed=seed,
        commitment=bytes.fromhex(compute_commitment(seed, date)),
        candidate=candidate,
        winnable=True,
        best_score=final_position.points(ended=True).total,
    )
