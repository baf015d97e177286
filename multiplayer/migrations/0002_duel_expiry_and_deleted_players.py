import django.db.models.deletion
import multiplayer.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0001_initial"),
        ("multiplayer", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="duel",
            name="deleted_player_score",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="duel",
            name="deleted_player_status",
            field=models.CharField(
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
        migrations.AddField(
            model_name="duel",
            name="expires_at",
            field=models.DateTimeField(
                default=multiplayer.models.compute_invitation_expiry, help_text="Applies only while pending"
            ),
        ),
        migrations.AlterField(
            model_name="duel",
            name="challenger",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AlterField(
            model_name="duel",
            name="opponent",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AlterField(
            model_name="duel",
            name="rematch_of",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="rematches", to="multiplayer.duel"
            ),
        ),
        migrations.AddConstraint(
            model_name="duel",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "declined"), _negated=True), fields=("rematch_of",), name="one_rematch"
            ),
        ),
    ]
