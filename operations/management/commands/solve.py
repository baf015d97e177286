import sys
from typing import Any, TextIO

import orjson
from django.core.management.base import BaseCommand, CommandError, CommandParser

from tripeaks.cards import MalformedDeck, parse_decks
from tripeaks.moves import DRAW, serialize_move
from tripeaks.rules import Position
from tripeaks.solver import GOALS, Goal, Solution, solve
from tripeaks.solver.walkthrough import format_deal, format_walkthrough

_JSON_MOVES = [orjson.dumps(serialize_move(move)).decode() for move in range(DRAW + 1)]
_SUMMARY_TEMPLATES: dict[Goal, str] = {
    "winnable": "winnable. This win has {draws} and scores {score}.",
    "draws": "winnable with {draws}, and no fewer. This win scores {score}.",
    "score": "winnable with a best score of {score}. This win has {draws}.",
}
_ORDER_NOTE = "Read as follows. Expected order: peaks first (or rows of 10, 9, 6, 3), waste card, stock in draw order."


def _format_json(solution: Solution | None) -> str:
    if solution is None:
        return '{"winnable":false,"draws":null,"score":null,"moves":null}'
    moves = ",".join([_JSON_MOVES[move] for move in solution.moves])
    return f'{{"winnable":true,"draws":{solution.draws},"score":{solution.score},"moves":[{moves}]}}'


def _format_text(line_numbers: range, opening: Position, goal: Goal, solution: Solution | None) -> str:
    deal_lines = [_ORDER_NOTE, *format_deal(opening.deck)] if len(line_numbers) > 1 else []
    if solution is None:
        summary, steps = "cannot be won.", []
    else:
        draws = f"{solution.draws} draw{'' if solution.draws == 1 else 's'}"
        summary = _SUMMARY_TEMPLATES[goal].format(draws=draws, score=solution.score)
        steps = [*format_walkthrough(opening, solution.moves)]
    return "\n  ".join([f"Line {line_numbers.start}: {summary}", *deal_lines, *steps])


class Command(BaseCommand):
    help = (
        "Solves deals exactly. A deal is 52 cards such as TH or 10h, on one line or several: the 28 slots from the "
        "peaks down (or rows of 10, 9, 6 and 3 cards from the bottom up), the first waste card, then the stock in "
        "draw order. A solution gives each card with its slot; the bottom row is 18 to 27."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file of deals, or - for standard input; # starts a comment")
        parser.add_argument(
            "--goal",
            choices=GOALS,
            default="winnable",
            help="find any win (the default), one with the fewest draws, or one with the best score",
        )
        parser.add_argument("--no-wrap", dest="wrap", action="store_false", help="King and Ace are not neighbours")
        parser.add_argument("--json", action="store_true", help="print {winnable, draws, score, moves} for each deal")

    def handle(self, *args: Any, file: str, goal: Goal, wrap: bool, json: bool, **options: Any) -> None:
        from_stdin = file == "-"
        name = "standard input" if from_stdin else file
        try:
            lines = open(sys.stdin.fileno() if from_stdin else file, encoding="utf-8-sig", closefd=not from_stdin)  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
        try:
            with lines:
                self._solve_decks(lines, goal, wrap, json)
        except MalformedDeck as error:
            raise CommandError(f"{name}, {error}.") from None
        except UnicodeDecodeError:
            raise CommandError(f"{name} is not UTF-8 text. Save the deals as UTF-8.") from None

    def _solve_decks(self, lines: TextIO, goal: Goal, wrap: bool, json: bool) -> None:
        # A process that writes to the pipe may wait for each solution before sending the next deal.
        is_pipe = not lines.seekable()
        line_numbers = None
        for line_numbers, deck in parse_decks(lines):
            opening = Position.opening(deck, wrap)
            solution = solve(opening, goal)
            self.stdout.write(_format_json(solution) if json else _format_text(line_numbers, opening, goal, solution))
            if is_pipe:
                self.stdout.flush()
        if line_numbers is None:
            self.stderr.write("Found no deal to solve.")
