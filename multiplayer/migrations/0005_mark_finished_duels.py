from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Q


def mark_finished_duels(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A duel that finished before events existed gets no `duel.finished`."""
    games_in_play = apps.get_model("games", "Game").objects.filter(
        Q(player=OuterRef("challenger")) | Q(player=OuterRef("opponent")),
        deal=OuterRef("deal"),
        first=True,
        status="playing",
    )
    duels = apps.get_model("multiplayer", "Duel").objects.using(schema_editor.connection.alias)
    duels.filter(~Exists(games_in_play), status="accepted").update(is_finish_announced=True)


class Migration(migrations.Migration):
    dependencies = [("multiplayer", "0004_matches")]

    operations = [migrations.RunPython(mark_finished_duels, migrations.RunPython.noop)]
