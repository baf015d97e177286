"""The threads that play during the faults."""

import threading

from benchmarks.chaos.matches import play_match
from benchmarks.chaos.players import AcknowledgedGame, InvariantError, RetryingClient
from tripeaks.bots import honest_games
from tripeaks.moves import serialize_move


class LoadGenerator:
    """Each game is a new guest's: a rated match on every third thread, and the ranked daily on the others.

    `decks` maps dates to decks; the bots read only the face-up cards.
    """

    def __init__(self, ports, decks, player_count, seed):
        self.game_generators = {date: honest_games(deck, 10**9, seed) for date, deck in decks.items()}
        self.clients = [RetryingClient(ports, port_index) for port_index in range(player_count)]
        self.threads = [
            threading.Thread(target=self._play_until_stopped, args=[client, index % 3 == 2])
            for index, client in enumerate(self.clients)
        ]
        self.records, self.match_records, self.violations = [], [], []
        self.stop_event, self.generator_lock = threading.Event(), threading.Lock()
        # JIT-compile the bots before timing starts.
        for game_generators in self.game_generators.values():
            next(game_generators)

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self.stop_event.set()
        for thread in self.threads:
            thread.join()

    @property
    def finished_count(self):
        return sum(record.status != "playing" for record in self.records)

    def _play_until_stopped(self, client, plays_matches):
        try:
            while not self.stop_event.is_set():
                if plays_matches:
                    play_match(client, self.match_records)
                else:
                    self._play_game(client)
                # Reconnect, so that a restarted instance receives traffic again.
                client.close()
        except Exception as error:
            self.violations.append(f"{type(error).__name__}: {error}")

    def _play_game(self, client):
        session = client.call("POST", "/auth/guest")
        token = session["token"]
        game = client.call("POST", "/games", {"mode": "daily"}, token)
        record = AcknowledgedGame(game["id"], session["player"]["id"], game["date"])
        self.records.append(record)
        with self.generator_lock:
            moves = next(self.game_generators[record.date]).moves
        for seq, move in enumerate(moves):
            game = client.call(
                "POST", f"/games/{game['id']}/moves", {"seq": seq, "moves": [serialize_move(move)]}, token
            )
            record.add_move(move, game)
        if record.status == "playing":
            raise InvariantError(f"{game['id']} did not end")
        client.call("GET", f"/leaderboards/daily/{record.date}")
        standing = client.call("GET", f"/leaderboards/daily/{record.date}/me", token=token)
        if (standing["rank"] is not None) != (record.status == "won"):
            raise InvariantError(f"{game['id']} is {record.status}, and its rank is {standing['rank']}")
