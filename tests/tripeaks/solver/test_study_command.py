import re
from collections import Counter
from io import StringIO
from math import sqrt

import pytest
from django.core.management import CommandError, call_command

from operations.management.commands.study import Command
from tripeaks.rules import Position
from tripeaks.solver import is_winnable, solve
from tripeaks.solver.study import generate_study_deck

pytestmark = pytest.mark.once


def run_study_command(*options):
    """Return the output's table as a dict by row label, and its histogram."""
    stdout = StringIO()
    call_command(Command(), *map(str, options), stdout=stdout)
    _, table, histogram = stdout.getvalue().replace(",", "").split("\n\n")
    rows = dict(re.split(r"  +", row)[:2] for row in table.splitlines())
    return rows, Counter({int(row.split()[0]): int(row.split()[1]) for row in histogram.splitlines()[1:]})


@pytest.mark.slow
def test_results_match_the_reference_figures_within_sampling_error():
    rows, histogram = run_study_command()
    winnable = int(rows["winnable"])
    assert histogram.total() == winnable
    assert (rows["median fewest draws"], rows["winnable with no draw"]) == ("14", "0")
    for label, sample_size, reference_count, reference_size in [
        ("winnable", 10_000, 9714, 10_000),
        ("need all 23 draws", 10_000, 116, 10_000),
        ("need 20 or more", 10_000, 856, 10_000),
        ("winnable only by drawing while a card plays", winnable, 64, 977),
    ]:
        proportion = reference_count / reference_size
        standard_error = sqrt(proportion * (1 - proportion) * (1 / sample_size + 1 / reference_size))
        assert int(rows[label]) / sample_size == pytest.approx(proportion, abs=3 * standard_error), label


def test_every_deal_of_the_seed_is_counted_once():
    solutions = [
        solve(Position.opening(generate_study_deck(7, deal_index), wrap=False), "draws") for deal_index in range(601)
    ]
    _, histogram = run_study_command("--deals", 601, "--seed", 7, "--no-wrap")
    assert histogram == Counter(solution.draws for solution in solutions if solution)
    assert histogram != run_study_command("--deals", 601, "--seed", 8, "--no-wrap")[1]


def test_a_study_with_no_winnable_deal():
    seed = next(seed for seed in range(1000) if not is_winnable(Position.opening(generate_study_deck(seed, 0))))
    rows, histogram = run_study_command("--deals", 1, "--seed", seed)
    assert (rows["winnable"], rows["median fewest draws"], histogram.total()) == ("0", "-", 0)


def test_progress_goes_to_standard_error_unless_silenced(capsys):
    run_study_command("--deals", 30)
    assert "30/30" in capsys.readouterr().err
    run_study_command("--deals", 30, "--verbosity", 0)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("option", "value"), [("--deals", 0), ("--seed", -1), ("--seed", 2**256)])
def test_out_of_range_option_error_names_the_option(option, value):
    with pytest.raises(CommandError, match=f"{option} must be .*, not {value}"):
        run_study_command(option, value)
