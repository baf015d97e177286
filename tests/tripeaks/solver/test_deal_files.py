"""Deals that span several lines."""

import json
from io import StringIO
from itertools import accumulate, pairwise

import pytest
from django.core.management import call_command

from operations.management.commands.solve import Command
from tests.tripeaks.solver.known_deals import load_known_deals
from tripeaks.cards import MalformedDeck, get_card_names, parse_deck, parse_decks

pytestmark = pytest.mark.once

DECK, _, UNWINNABLE_DECK = (deal.opening.deck for deal in load_known_deals(wrap=True)[:3])
TOP_FIRST = """\
      8D          4H          7S
    2C  2S      6D  4C      AD  6S
  2D  TS  AS  9H  TC  KD  3D  9D  3S
JH  5C  TH  KH  7D  AH  QC  4S  JD  8C
Waste: QS
Stock: TD 8H AC 9C 4D JC 7C 7H 3C QH JS 9S 5D KC 3H 5S 8S 2H KS QD 6C 6H 5H
"""


def split_rows(*lengths, deck=DECK):
    return [" ".join(get_card_names(deck[start:end])) for start, end in pairwise([0, *accumulate(lengths)])]


def join_lines(*lines):
    return "".join(f"{line}\n" for line in lines)


*ROWS, WASTE, STOCK = split_rows(3, 6, 9, 10, 1, 23)
BOTTOM_FIRST = join_lines(*ROWS[::-1], "", f"{WASTE} {STOCK}").replace("T", "0")
TWO_LINES = join_lines(*split_rows(28, 24))
ONE_LINE = join_lines(*split_rows(52))
LAYOUTS = {
    "top first": TOP_FIRST,
    "bottom first with 0 for ten": BOTTOM_FIRST,
    "tableau line and stock line": TWO_LINES,
    "waste on the tableau line": join_lines(*split_rows(29, 23)),
    "stock line first": join_lines(*split_rows(28, 24)[::-1]),
    "stock above bottom-first rows": join_lines(WASTE, STOCK, *ROWS[::-1]),
    "wrapped stock": join_lines(*split_rows(3, 6, 9, 10, 12, 12)),
    "wrapped deck": join_lines(*split_rows(10, 10, 10, 10, 10, 2)),
    "indented JSON": json.dumps(get_card_names(DECK), indent=2),
    "CSV with empty cells": BOTTOM_FIRST.replace(" ", ",,").replace("\n", ",\r\n"),
    "comments": "# A deal\r" + BOTTOM_FIRST.replace("\n", " # AS\r"),
}


@pytest.fixture
def run_solve(tmp_path):
    def run_command(text, *options):
        file, stdout = tmp_path / "deals.txt", StringIO()
        file.write_bytes(text.encode())
        call_command(Command(), str(file), *options, stdout=stdout)
        return stdout.getvalue().splitlines()

    return run_command


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_each_layout_gives_the_same_deck_and_solution(run_solve, text):
    assert parse_deck(text) == DECK
    assert run_solve(text, "--json", "--goal", "score") == run_solve(ONE_LINE, "--json", "--goal", "score")


def test_each_deal_is_yielded_before_the_next_line_is_read():
    lines = StringIO(f"{TOP_FIRST}{BOTTOM_FIRST}{ONE_LINE}\n{TWO_LINES}").readlines()
    remaining = iter(lines)
    results = [(numbers, deck, len(lines) - remaining.__length_hint__()) for numbers, deck in parse_decks(remaining)]
    assert results == [(range(first, last + 1), DECK, last) for first, last in [(1, 6), (7, 12), (13, 13), (15, 16)]]


def test_an_incomplete_one_line_deal_raises_before_the_next_line_is_read():
    lines = iter([*split_rows(51), "unread"])
    with pytest.raises(MalformedDeck, match=r"^line 1: 51 cards instead of 52; missing: 5H$"):
        next(parse_decks(lines))
    assert list(lines) == ["unread"]


@pytest.mark.parametrize("text", [TWO_LINES, BOTTOM_FIRST])
def test_text_output_states_the_order_and_draws_the_deal(run_solve, text):
    summary, note, *lines = run_solve(text, "--goal", "score")
    assert summary == "Line 1: winnable with a best score of 296. This win has 9 draws."
    assert "Expected order: peaks first" in note
    assert lines == [f"  {line}" for line in TOP_FIRST.splitlines()] + run_solve(ONE_LINE, "--goal", "score")[1:]


def test_an_unwinnable_deal_is_drawn(run_solve):
    summary, _, *lines = run_solve(join_lines(*split_rows(28, 24, deck=UNWINNABLE_DECK)))
    assert (summary, parse_deck(join_lines(*lines))) == ("Line 1: cannot be won.", UNWINNABLE_DECK)


@pytest.mark.parametrize("next_deal", ["", TOP_FIRST, TWO_LINES, ONE_LINE], ids=["none", "rows", "two lines", "line"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOP_FIRST.replace("KD", "KX"), "line 4: 'KX' is not a card"),
        (TOP_FIRST.replace("KD", "AS"), "lines 2-7: repeated: AS; missing: KD"),
        (
            TOP_FIRST.replace("KD", ""),
            "lines 2-7: 51 cards instead of 52; missing: KD; cards per line: 3, 6, 8, 10, 1, 23",
        ),
        (TOP_FIRST.replace("KD", "KD KD"), "lines 2-7: 53 cards instead of 52; repeated: KD"),
        (
            join_lines(*split_rows(10, 8, 7, 3, 24)),
            "lines 2-6: the tableau rows have 10, 8, 7, 3 cards: expected 10, 9",
        ),
        (join_lines(*ROWS, STOCK, WASTE), "lines 2-7: .* write the first waste card before the stock"),
        (join_lines(*split_rows(28, 12, 11, 1)), "lines 2-5: .* write the first waste card before the stock"),
    ],
    ids=["invalid card", "repeated", "missing", "extra", "irregular rows", "waste last", "wrapped stock"],
)
def test_error_names_the_lines_and_the_cause(text, message, next_deal):
    with pytest.raises(MalformedDeck, match=f"^{message}"):
        list(parse_decks(StringIO(ONE_LINE + text + next_deal)))
