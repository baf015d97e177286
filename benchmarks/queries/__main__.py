"""Times the raw SQL in each app's `queries.py` against the same work through the ORM, on PostgreSQL."""

from statistics import median
from time import perf_counter

from django.db import transaction

from benchmarks.stack import run_production_stack

MIN_SECONDS, MIN_CALL_COUNT = 0.5, 5


def measure_milliseconds(function):
    """Return the median time of a call. Each call is rolled back, so all of them see the same rows."""
    durations = []
    while sum(durations) < MIN_SECONDS or len(durations) < MIN_CALL_COUNT:
        with transaction.atomic():
            started_at = perf_counter()
            function()
            durations.append(perf_counter() - started_at)
            transaction.set_rollback(True)
    return 1000 * median(durations)


def main():
    with run_production_stack():
        from benchmarks.queries.cases import build_cases

        print("| statements | raw SQL, ms | ORM, ms | ratio |\n|---|---|---|---|")
        for label, functions in build_cases().items():
            raw_ms, orm_ms = map(measure_milliseconds, functions)
            print(f"| {label} | {raw_ms:.2f} | {orm_ms:.2f} | {orm_ms / raw_ms:.1f}x |", flush=True)


main()
