import datetime as dt

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def backfill_expiry(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Date `expires_at` of answered duels from `created_at`. Pending ones keep the default: 7 days from the upgrade."""
    duels = apps.get_model("multiplayer", "Duel").objects.using(schema_editor.connection.alias)
    duels.exclude(status="pending").update(expires_at=F("created_at") + dt.timedelta(days=7))


class Migration(migrations.Migration):
    dependencies = [("multiplayer", "0002_duel_expiry_and_deleted_players")]

    operations = [migrations.RunPython(backfill_expiry, migrations.RunPython.noop)]
