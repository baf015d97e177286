"""Sockets, matchmaking and ratings, on PostgreSQL and Redis with two web processes."""
