"""The WebSocket endpoint: events, match progress and moves."""
