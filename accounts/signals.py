"""Signals for the apps that depend on `accounts`. Each is sent inside the transaction, with `player_id`."""

from django.dispatch import Signal

visibility_changed = Signal()
"""The player was banned, unbanned, or hidden before deletion."""
player_renamed = Signal()
player_deleting = Signal()
"""The player's rows are about to be deleted. Also sent with `was_banned`, the state before the deletion began."""
tokens_revoked = Signal()
friend_requested = Signal()
"""Also sent with `other_id`, the player to tell. Both players' rows are locked."""
friend_accepted = Signal()
"""Like `friend_requested`."""
