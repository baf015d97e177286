import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over `Duel` and its existing table from the games app."""

    initial = True

    dependencies = [
        ("games", "0002_move_duel"),
        ("challenges", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Duel",
                    fields=[
                        ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                        (
                            "status",
                            models.CharField(
                                choices=[("pending", "pending"), ("accepted", "accepted"), ("declined", "declined")],
                                default="pending",
                                max_length=8,
                            ),
                        ),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "challenger",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "deal",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="duels",
                                to="challenges.deal",
                            ),
                        ),
                        (
                            "opponent",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "rematch_of",
                            models.OneToOneField(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="rematch",
                                to="multiplayer.duel",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "games_duel",
                        "constraints": [
                            models.UniqueConstraint(fields=("deal", "challenger", "opponent"), name="one_duel")
                        ],
                    },
                ),
            ]
        )
    ]
