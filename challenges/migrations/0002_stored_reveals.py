import datetime as dt

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db import migrations, models
from django.utils import timezone


def mark_revealed_dailies(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    deals = apps.get_model("challenges", "Deal").objects.using(schema_editor.connection.alias)
    deals.filter(date__lt=(timezone.now() - dt.timedelta(minutes=15)).date()).update(is_revealed=True)


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial")]

    operations = [
        migrations.AddField(
            "deal",
            "is_revealed",
            models.BooleanField(
                default=False,
                db_default=False,
                help_text="Of a daily or a match: set before its secrets are first served",
            ),
        ),
        migrations.AddIndex(
            "deal",
            models.Index(
                fields=["date"], condition=models.Q(date__isnull=False, is_revealed=False), name="secret_dailies"
            ),
        ),
        migrations.RunPython(mark_revealed_dailies, migrations.RunPython.noop),
    ]
