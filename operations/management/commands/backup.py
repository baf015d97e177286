from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from operations.backups import create_backup


class Command(BaseCommand):
    help = "Writes the whole database to a new file, while the server runs. The file holds the coming deals."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            create_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        except OperationalError as error:
            raise CommandError(f"Cannot write {file}: {str(error).splitlines()[0]}") from None
        self.stdout.write(f"Wrote {file}.")
