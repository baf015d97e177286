"""No response to a player depends on a card that is hidden from that player."""

import re
from itertools import product

import pytest

from challenges.models import Deal
from challenges.views.deals import render_daily
from games.models import Game
from tests.support.api_client import PASSWORD, WORKED_DECK, ApiClient, build_move_request, get_deck
from tests.support.times import CLOSE_TIME, MILLISECOND, REVEAL_TIME, TODAY
from tests.tripeaks.decks import shuffle_hidden_cards
from tripeaks.cards import get_card_names
from tripeaks.moves import DRAW
from tripeaks.rules import Position, replay_moves

CARD_PATTERN = re.compile(r"\b[A2-9TJQK][CDHS]\b")


def serialize_response(response):
    headers = {name: value for name, value in response.items() if name.lower() != "x-request-id"}
    return response.status_code, headers, response.content


def collect_responses(player, game, code, moves):
    """Returns the serialized responses to every read and to rejected move lists. No request modifies `game`."""
    path = f"/games/{game['id']}"
    position = replay_moves(WORKED_DECK, True, moves)
    read_paths = [path + route for route in ("", "/moves", "/proof", "/review", "/result")]
    read_paths += ["/games", "/me/stats", "/me/export", "/me/calendar/2027-01", f"/shares/{code}"]
    read_paths += ["/daily", f"/daily/{TODAY}/proof", f"/daily/{TODAY}/summary", "/daily/commitments"]
    responses = [player.send("GET", read_path) for read_path in read_paths]

    # Each sequence of visible plays, followed by a slot that it may have revealed, or by a draw and a play.
    prefixes = [[], *([slot] for slot in position.playable_slots())]
    prefixes += [[*prefix, slot] for prefix in prefixes[1:] for slot in position.after(prefix).playable_slots()]
    hidden = [slot for slot, card in enumerate(position.tableau()) if card == "??" and slot >= 9]
    suffixes = [*([slot] for slot in hidden), [DRAW, 19], [DRAW, 22]]
    move_lists = [prefix + suffix for prefix, suffix in product(prefixes, suffixes)]
    if not position.stock_left:
        move_lists += [[*prefix, DRAW] for prefix in prefixes]
    for move_list in move_lists:
        responses.append(player.send("POST", f"{path}/moves", build_move_request(len(moves), move_list)))
        assert responses[-1].status_code == 422
    responses.append(player.send("POST", f"{path}/moves", build_move_request(len(moves) + 1, [DRAW])))
    render_daily.cache_clear()
    return [serialize_response(response) for response in responses]


@pytest.mark.parametrize(
    "moves",
    [[], [18, 20, 26, 24], [DRAW] * 23, [26, *[DRAW] * 23]],
    ids=["opening", "about to turn a card", "stock empty", "stock empty, about to turn"],
)
def test_responses_do_not_depend_on_hidden_cards(player, moves):
    # Replace the deck of a single game, so that ids and timestamps are equal and entire responses can be compared.
    player.get("/daily")
    Deal.objects.update(deck=WORKED_DECK)
    render_daily.cache_clear()
    game = player.play(player.start(), moves)
    code = player.share(game)
    original = collect_responses(player, game, code, moves)
    for seed in (1, 2):
        shuffled_deck = shuffle_hidden_cards(replay_moves(WORKED_DECK, True, moves), seed)
        assert shuffled_deck != WORKED_DECK
        Deal.objects.update(deck=shuffled_deck, best_score=200 + seed, candidate=seed)
        assert collect_responses(player, game, code, moves) == original


def test_non_revealing_moves_and_resignation_do_not_depend_on_hidden_cards(player):
    shuffled_deck = shuffle_hidden_cards(Position.opening(WORKED_DECK), 1)
    games = [player.start_custom(deck) for deck in (WORKED_DECK, shuffled_deck)]
    for step in (lambda game: player.play(game, [18, 20, 26, 24]), player.resign):
        first, second = games = [step(game) for game in games]
        assert {**first, "id": None} == {**second, "id": None}


class RecordingClient(ApiClient):
    """Appends the headers and body of every response to `transcript`."""

    transcript = ""

    def send(self, *args, **options):
        response = super().send(*args, **options)
        self.transcript += f"{response.headers} {response.content.decode()}"
        return response


@pytest.mark.parametrize("timestamp", [CLOSE_TIME - MILLISECOND, REVEAL_TIME - MILLISECOND])
def test_no_route_leaks_a_hidden_card_of_an_open_daily(player, clock, timestamp):
    won = player.win_game()
    code = player.share(won)
    observer = RecordingClient.create_guest()
    observer.add_friend(player)
    duel = player.create_duel(observer, won)
    observer.get("/inbox")
    game = observer.resign({"id": observer.post(f"/duels/{duel['id']}/accept")["game_id"]})
    clock.move_to(timestamp)

    observer.post("/auth/register", {"username": "Observer", "password": PASSWORD}, expect=201)
    for body in (
        {"mode": "archive", "date": TODAY},
        {"mode": "replay", "game_id": game["id"]},
        {"mode": "shared", "code": code, "replay": True},
        {"mode": "shared", "code": observer.share(game), "replay": True},
    ):
        assert observer.get_error("POST", "/games", body) == (409, "not_revealed")
    for path in (f"/games/{game['id']}/proof", f"/games/{game['id']}/review", f"/daily/{TODAY}/proof"):
        assert observer.get_error("GET", path) == (409, "not_revealed")
    for route in ("", "/moves", "/proof", "/review", "/result"):
        assert observer.get_error("GET", f"/games/{won['id']}{route}") == (404, "not_found")
    assert observer.get_error("POST", "/games", {"mode": "replay", "game_id": won["id"]}) == (404, "not_found")
    assert observer.start("shared", code=code, expect=200)["id"] == game["id"]
    assert observer.get(f"/daily/{TODAY}/summary")["best_score"] is None
    for path in (f"/games/{game['id']}/moves", f"/games/{game['id']}/result", f"/shares/{code}", "/me/export"):
        observer.get(path)
    observer.get("/duels"), observer.get(f"/leaderboards/daily/{TODAY}/friends"), observer.get("/daily/commitments")

    # A token is random text, in which a card's name can occur between dashes.
    transcript = observer.transcript.replace(observer.token, "")
    assert set(CARD_PATTERN.findall(transcript)) == set(get_card_names(get_deck(game)[18:29]))
    assert Deal.objects.get(date=TODAY).seed.hex() not in transcript
    assert Game.objects.filter(player=observer.load_player()).count() == 1


def test_shared_deal_is_hidden_until_the_players_first_game_ends(player, other):
    game = other.start("shared", code=player.share(player.lose_game(player.start("practice"))))
    for route in ("proof", "review"):
        assert other.get_error("GET", f"/games/{game['id']}/{route}") == (409, "not_revealed")
    other.resign(game)
    assert other.get(f"/games/{game['id']}/proof")["deck"] == get_card_names(get_deck(game))
