"""API calls on a duel, which is identified by its path."""


def accept_duel(player, duel):
    """Returns the game that accepting starts."""
    return player.get(f"/games/{player.post(f'{duel}/accept')['game_id']}")


def request_rematch(player, duel):
    """Returns the path of the new duel and the requester's game."""
    rematch = player.post(f"{duel}/rematch", expect=201)
    return f"/duels/{rematch['id']}", player.get(f"/games/{rematch['game_id']}")


def get_record(player, other):
    counts = player.get(f"/friends/{other.id}/record")
    return counts["wins"], counts["losses"], counts["ties"]
