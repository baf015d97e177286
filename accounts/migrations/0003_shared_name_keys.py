from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_names_in_code_point_order")]

    operations = [
        migrations.RemoveConstraint("player", "one_name_by_case"),
        migrations.RemoveConstraint("player", "one_name_by_look"),
        migrations.RemoveConstraint("player", "one_username_by_case"),
        migrations.AddField("player", "has_chosen_name", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("player", "username_look_key", models.TextField(editable=False, null=True)),
        migrations.AddConstraint("player", models.UniqueConstraint(fields=("name_case_key", "name"), name="one_name")),
        migrations.AddIndex("player", models.Index(fields=["name_look_key"], name="player_by_name_look")),
        migrations.AddIndex(
            "player",
            models.Index(
                condition=models.Q(username_key__isnull=False), fields=["username_key"], name="player_by_username"
            ),
        ),
        migrations.AddIndex(
            "player",
            models.Index(
                condition=models.Q(username_look_key__isnull=False),
                fields=["username_look_key"],
                name="player_by_username_look",
            ),
        ),
    ]
