import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_normalize_names_and_emails"),
        ("challenges", "0003_matches"),
        ("multiplayer", "0003_backfill_duel_expiry"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "deleted_player_status",
                    models.CharField(
                        choices=[
                            ("playing", "playing"),
                            ("won", "won"),
                            ("stuck", "stuck"),
                            ("resigned", "resigned"),
                            ("expired", "expired"),
                        ],
                        max_length=8,
                        null=True,
                    ),
                ),
                ("deleted_player_score", models.SmallIntegerField(null=True)),
                ("kind", models.CharField(choices=[("rated", "rated"), ("invite", "invite")], max_length=6)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("playing", "playing"),
                            ("finished", "finished"),
                            ("expired", "expired"),
                            ("cancelled", "cancelled"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("expires_at", models.DateTimeField(help_text="The next deadline, or when the match ended")),
                ("paired_at", models.DateTimeField(null=True)),
                ("code", models.CharField(max_length=12, null=True, unique=True)),
                (
                    "seat_rating",
                    models.IntegerField(help_text="The challenger's rating when the match opened", null=True),
                ),
                (
                    "origin_digest",
                    models.BigIntegerField(help_text="Of the challenger's address, while the seat is open", null=True),
                ),
                ("rated", models.BooleanField(default=False)),
                (
                    "rating_changes",
                    models.JSONField(help_text="A `RatingChange` for each seat, computed once", null=True),
                ),
                ("is_rating_applied", models.BooleanField(default=False)),
                ("is_rating_reversed", models.BooleanField(default=False, help_text="By staff")),
                ("deleted_player_rating", models.JSONField(help_text="Their rating and deviation", null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("rating", models.IntegerField(default=1500)),
                ("deviation", models.FloatField(default=300.0)),
                ("match_count", models.IntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="duel",
            name="is_finish_announced",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                condition=models.Q(("is_finish_announced", False), ("status", "accepted")),
                fields=["created_at"],
                name="duel_in_play",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="challenger",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="deal",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="challenges.deal"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="invitee",
            field=models.ForeignKey(
                help_text="Until they join",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="opponent",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rematch_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rematches",
                to="multiplayer.match",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "expires_at"], name="match_deadlines"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("challenger", models.F("opponent")), _negated=True), name="two_different_players"
            ),
        ),
    ]
