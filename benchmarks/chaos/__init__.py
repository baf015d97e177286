"""Inject process and server faults while simulated players play full games, then check the invariants."""
