from tests.support.api_client import get_deck
from tests.tripeaks.solver.test_deal_files import DECK, LAYOUTS


def test_a_custom_game_parses_its_deck_like_a_deal_file(player):
    for name, text in LAYOUTS.items():
        assert get_deck(player.start("custom", deck=text)) == DECK, name
