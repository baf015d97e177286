from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from accounts.models import Player
from games.models import Game
from operations.backups import restore_backup


class Command(BaseCommand):
    help = "Loads a file from `tripeaks backup` into a database that has no accounts, embedded or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            restore_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}") from None
        except OperationalError as error:
            raise CommandError(f"Cannot restore {file}: {str(error).splitlines()[0]}") from None
        self.stdout.write(f"Restored {Player.objects.count()} players and {Game.objects.count()} games.")
