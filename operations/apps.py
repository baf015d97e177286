from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"
    # Databases and backups record this label in their migration history and in the table name `config_taskrun`.
    label = "config"

    def ready(self) -> None:
        import operations.task_runs  # noqa: F401  Connects its receiver.
