from django.db import models


class TaskRun(models.Model):
    """A task's last success time. Stored in the database because workers and /metrics may be on different machines."""

    task = models.CharField(max_length=100, primary_key=True)
    succeeded_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.task
