from collections.abc import Iterator
from itertools import batched
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from audit import integrity
from audit.examiner import BATCH_SIZE, Examiner
from audit.flags import get_visible_flags
from audit.models import Flag
from challenges import days
from challenges.models import Deal
from common.validation import parse_date
from leaderboard.periods import get_periods
from operations.database import check_clock, require_tables

USAGE_EXIT_CODE = 2


class Command(BaseCommand):
    help = "Replays a day's ranked games, checks their deal and standings, and gathers evidence. Exits 1 on a mismatch."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--date", required=True, help="a UTC date, as YYYY-MM-DD")

    def handle(self, *, date: str, **options: Any) -> None:
        try:
            require_tables()
            check_clock()
        except CommandError as error:
            raise CommandError(error, returncode=USAGE_EXIT_CODE) from None
        examiner = Examiner(_get_opened_deal(date))
        mismatch_count = 0
        for mismatch in _find_mismatches(examiner):
            self.stdout.write(mismatch)
            mismatch_count += 1
        flagged = get_visible_flags().filter(date=examiner.date, state=Flag.State.OPEN).values("game").distinct()
        self.stdout.write(
            f"{date}: ranked games {examiner.games.count():,}, in the queue {flagged.count():,}, "
            f"mismatches {mismatch_count:,}."
        )
        if not days.is_revealed(examiner.date):
            self.stdout.write("Evidence that rests on hidden cards is left out until the day is revealed.")
        if mismatch_count:
            raise CommandError("The stored results do not match the moves and the deal.")


def _get_opened_deal(text: str) -> Deal:
    try:
        date = parse_date(text)
    except ValueError as error:
        raise CommandError(error, returncode=USAGE_EXIT_CODE) from None
    if deal := Deal.objects.filter(date=date, date__lte=days.get_today()).first():
        return deal
    raise CommandError(f"No daily has opened on {date}.", returncode=USAGE_EXIT_CODE)


def _find_mismatches(examiner: Examiner) -> Iterator[str]:
    yield from examiner.deal_mismatches
    # Load the IDs first: on SQLite, an open cursor would make the writes below fail.
    game_ids = list(examiner.games.values_list("id", flat=True))
    for batch in batched(game_ids, BATCH_SIZE, strict=False):
        for game_id, errors in examiner.examine_games(list(examiner.games.filter(id__in=batch))).items():
            yield f"Game {game_id}: {' '.join(errors)}"
    for period in get_periods(examiner.date):
        for standing in integrity.find_orphan_standings(period).select_related("player"):
            yield f"Player {standing.player.public_id} has {standing.score} on the board {period}, and no game."
