import orjson
import pytest
from django.core.management import CommandError, call_command

from challenges.models import NextSeed
from tests.support.api_client import get_deck


@pytest.mark.parametrize("winnable", [True, False])
@pytest.mark.parametrize("wrap", [True, False])
def test_the_proof_passes_tripeaks_verify(player, tmp_path, capsys, wrap, winnable):
    commitment = player.get("/me/next-deal")["commitment"]
    game = player.start("practice", wrap=wrap, winnable=winnable, client_seed="李明 🎲", commitment=commitment.upper())
    assert (game["commitment"], game["wrap"], game["ranked"]) == (commitment, wrap, False)
    assert player.get_error("GET", f"/games/{game['id']}/proof") == (409, "not_revealed")
    assert (player.win_game(game) if winnable else player.resign(game))["status"] == ("won" if winnable else "resigned")

    proof = player.get(f"/games/{game['id']}/proof")
    assert (proof["client_seed"], proof["deck"][18:28]) == ("李明 🎲", game["tableau"][18:])
    proof_path = tmp_path / "proof.json"
    proof_path.write_bytes(orjson.dumps(proof))
    call_command("verify", "--commitment", commitment, str(proof_path))
    assert capsys.readouterr().out.startswith("Valid.")
    proof_path.write_bytes(orjson.dumps({**proof, "client_seed": "other"}))
    with pytest.raises(CommandError):
        call_command("verify", str(proof_path))


def test_commitment_is_stable_until_used_and_is_single_use(player, other):
    next_deal = player.get("/me/next-deal")
    assert other.get_error("POST", "/games", {"mode": "practice", **next_deal}) == (409, "commitment_spent")
    assert player.get("/me/next-deal") == next_deal
    assert player.start("practice")["commitment"] == next_deal["commitment"]
    assert player.get("/me/next-deal") != next_deal
    assert player.get_error("POST", "/games", {"mode": "practice", **next_deal}) == (409, "commitment_spent")


def test_the_client_seed_changes_the_deal(player):
    player.get("/me/next-deal")

    def deal_deck(client_seed):
        NextSeed.objects.update(seed=bytes(32))
        return get_deck(player.start("practice", client_seed=client_seed))

    assert deal_deck("a") == deal_deck("a") != deal_deck("b")
