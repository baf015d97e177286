import datetime
import re
import secrets
from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tripeaks.cards import get_card_names
from tripeaks.fairness.dealing import generate_daily_deal
from tripeaks.fairness.shuffle import SEED_BYTES


def _parse_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2027-01-31") from None


def _parse_seed(text: str) -> bytes:
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", text.strip()):
        raise ArgumentTypeError(f"{text!r} is not {2 * SEED_BYTES} hexadecimal digits")
    return bytes.fromhex(text)


class Command(BaseCommand):
    help = "Prints the decks that the daily protocol yields, one a line. It neither reads nor sets a server's dailies."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--date", type=_parse_date, required=True, help="the first day, such as 2027-01-31")
        parser.add_argument("--days", type=int, default=1, metavar="N", help="how many days (default: 1)")
        parser.add_argument(
            "--seed", type=_parse_seed, metavar="HEX", help="for every day (default: a fresh one each day)"
        )

    def handle(self, *args: Any, date: datetime.date, days: int, seed: bytes | None, **options: Any) -> None:
        max_days = (datetime.date.max - date).days + 1
        if not 1 <= days <= max_days:
            raise CommandError(f"--days must be from 1 to {max_days}, not {days}.")
        for day_offset in range(days):
            deal = generate_daily_deal(seed or secrets.token_bytes(SEED_BYTES), date + datetime.timedelta(day_offset))
            self.stdout.write(" ".join(get_card_names(deal.deck)))
