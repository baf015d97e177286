from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_move_duel"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(
                choices=[
                    ("daily", "daily"),
                    ("archive", "archive"),
                    ("practice", "practice"),
                    ("custom", "custom"),
                    ("shared", "shared"),
                    ("replay", "replay"),
                    ("match", "match"),
                ],
                max_length=8,
            ),
        ),
    ]
