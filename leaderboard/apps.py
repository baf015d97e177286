from django.apps import AppConfig


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        import leaderboard.standings  # noqa: F401  Connects the signal receivers.
