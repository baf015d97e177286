from django.db import migrations, models


class Migration(migrations.Migration):
    """The multiplayer app takes over `Duel` and its table. The database does not change."""

    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Duel")]),
        migrations.AlterField("game", "times", models.BinaryField(default=b"", help_text="See games.move_times")),
    ]
