from django.apps import AppConfig


class MultiplayerConfig(AppConfig):
    name = "multiplayer"

    def ready(self) -> None:
        import multiplayer.cleanup
        import multiplayer.receivers
        import multiplayer.share_veto  # noqa: F401  They connect signal receivers.
