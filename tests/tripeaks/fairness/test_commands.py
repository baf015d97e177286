import datetime
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from operations.management.commands import deal, verify
from tripeaks.cards import get_card_names, parse_deck
from tripeaks.fairness.acceptance import simulate_trial_games
from tripeaks.fairness.dealing import generate_daily_deal, generate_practice_deal
from tripeaks.fairness.proofs import build_daily_proof, build_practice_proof
from tripeaks.fairness.shuffle import compute_commitment, generate_daily_candidate

pytestmark = pytest.mark.once

SEED = bytes(range(32))
DATE = datetime.date(2027, 1, 2)


def run_command(command, *arguments):
    output = io.StringIO()
    call_command(command.Command(), *arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def verify_file(tmp_path):
    def verify_file(proof, *options):
        path = tmp_path / "proof.json"
        path.write_bytes(proof if isinstance(proof, bytes) else json.dumps(proof).encode())
        return run_command(verify, str(path), *options)

    return verify_file


@pytest.fixture(scope="module")
def daily_proof():
    deck, candidate = generate_daily_deal(SEED, DATE)
    return build_daily_proof(SEED, DATE, candidate, deck)


@pytest.fixture(scope="module")
def practice_proof():
    deck, candidate = generate_practice_deal(SEED, "José", False, True)
    return build_practice_proof(SEED, "José", False, True, candidate, deck)


def test_valid_proofs_verify(verify_file, daily_proof, practice_proof):
    assert verify_file(daily_proof).startswith("Valid. The daily of 2027-01-02 (hard) is candidate 11")
    assert verify_file(daily_proof, "--commitment", daily_proof["commitment"].upper()).startswith("Valid.")
    assert verify_file(practice_proof, "--commitment", practice_proof["commitment"]).startswith(
        "Valid. The practice deal"
    )
    assert verify_file(json.dumps(daily_proof, indent=2).replace("\n", "\r\n").encode("utf-8-sig")).startswith("Valid.")


def test_whole_floats_verify(verify_file, daily_proof, practice_proof):
    for proof in (daily_proof, practice_proof):
        assert verify_file(proof | {"version": 1.0, "candidate": float(proof["candidate"])}) == verify_file(proof)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seed": "ff" * 32}, "not made for this seed"),
        ({"date": "2027-01-03"}, "the date 2027-01-03"),
        ({"commitment": "ff" * 32}, "not made for this seed"),
        ({"candidate": 10}, "10 is not acceptable"),
        ({"candidate": 12}, "skips the acceptable 11"),
        ({"candidate": 10**18}, "skips the acceptable 11"),
        ({"candidate": 10**200}, "skips the acceptable 11"),
        ({"candidate": -1}, "candidate: "),
        ({"candidate": True}, "candidate: "),
        ({"candidate": 11.5}, "candidate: "),
        ({"version": 2.0}, "protocol version 2;"),
        ({"version": 2}, "protocol version 2"),
        ({"seed": "00"}, "seed: "),
        ({"date": "2027-02-30"}, "date: "),
        ({"deck": ["AS"] * 52}, "repeated: AS"),
        ({"kind": "practice"}, "client_seed: Field required"),
        ({"kind": "weekly"}, "kind"),
    ],
)
def test_daily_proof_with_one_changed_field_is_rejected(verify_file, daily_proof, change, reason):
    with pytest.raises(CommandError, match=reason):
        verify_file(daily_proof | change)


@pytest.mark.parametrize("change", [{"client_seed": "Jose"}, {"wrap": True}, {"winnable": False}, {"candidate": 0}])
def test_practice_proof_with_one_changed_field_is_rejected(verify_file, practice_proof, change):
    with pytest.raises(CommandError, match=r"acceptable|The deck has"):
        verify_file(practice_proof | change)


def test_two_swapped_cards_are_rejected(verify_file, daily_proof):
    *rest, second_last, last = daily_proof["deck"]
    with pytest.raises(CommandError, match=f"has {last} at index 50"):
        verify_file(daily_proof | {"deck": [*rest, last, second_last]})


def test_a_later_acceptable_candidate_is_rejected(verify_file):
    later_candidate = next(
        candidate
        for candidate in range(12, 200)
        if 160 <= sum(game.won for game in simulate_trial_games(generate_daily_candidate(SEED, DATE, candidate))) < 220
    )
    with pytest.raises(CommandError, match="skips the acceptable 11"):
        verify_file(
            build_daily_proof(SEED, DATE, later_candidate, generate_daily_candidate(SEED, DATE, later_candidate))
        )


def test_valid_proof_of_another_commitment_is_rejected(verify_file, daily_proof):
    with pytest.raises(CommandError, match="is for the commitment"):
        verify_file(daily_proof, "--commitment", compute_commitment(bytes(32), DATE))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ({"kind": "custom", "deck": get_card_names(range(52))}, "nothing to verify"),
        ({"status": 409}, 'its "kind" is not'),
        ([], "not a proof"),
        (b"", "Invalid JSON"),
        (b"[" * 5000, "Invalid JSON"),
        ("{}".encode("utf-16"), "not UTF-8"),
    ],
    ids=["custom", "error", "list", "empty", "deep", "utf-16"],
)
def test_input_that_is_not_a_proof_is_rejected(verify_file, content, reason):
    with pytest.raises(CommandError, match=reason):
        verify_file(content)


def test_missing_file_error_names_the_path(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent"):
        run_command(verify, str(tmp_path / "absent"))


def test_deal_prints_one_deck_per_day():
    lines = run_command(deal, "--date", "2027-01-02", "--days", "3", "--seed", SEED.hex()).splitlines()
    assert list(map(parse_deck, lines)) == [
        generate_daily_deal(SEED, DATE + datetime.timedelta(day)).deck for day in range(3)
    ]


def test_deal_generates_a_random_seed_by_default():
    assert parse_deck(run_command(deal, "--date", "2027-01-02")) != parse_deck(
        run_command(deal, "--date", "2027-01-02")
    )


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--date 02/01/2027", "not a date"),
        ("--date 2027-01-02 --seed abc", "not 64 hexadecimal digits"),
        ("--date 2027-01-02 --days 0", "--days must be from 1"),
        ("--date 9999-12-31 --days 2", "--days must be from 1 to 1,"),
    ],
)
def test_deal_rejects_invalid_options(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        run_command(deal, *arguments.split())


@pytest.mark.slow
def test_verify_subprocess_creates_no_files(practice_proof, tmp_path):
    def run_verify_process(proof):
        command = [sys.executable, "-c", "from config.cli import main; main()", "verify", "-"]
        environment = os.environ | {"TRIPEAKS_DATA_DIR": str(tmp_path), "PYTHONIOENCODING": "ascii"}
        root = Path(__file__).parents[3]
        return subprocess.run(
            command, input=json.dumps(proof), env=environment, cwd=root, capture_output=True, text=True
        )

    accepted, rejected = run_verify_process(practice_proof), run_verify_process(practice_proof | {"candidate": 7})
    assert (accepted.returncode, accepted.stdout[:6]) == (0, "Valid.")
    assert (rejected.returncode, "skips" in rejected.stderr) == (1, True)
    assert not list(tmp_path.iterdir())
