from django.dispatch import Signal

feed_reading = Signal()
"""Sent with `player_id`, outside any transaction. Receivers emit the events of deadlines that have passed."""
