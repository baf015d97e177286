"""Seeding a database with simulated players and their games, for `tripeaks demo`."""
