from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def sort_by_code_point(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """As SQLite does. Names with one beginning are then neighbours in the index, whatever the database's locale."""
    if editor.connection.vendor == "postgresql":
        editor.execute('ALTER TABLE accounts_player ALTER COLUMN name_case_key TYPE text COLLATE "C"')


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [migrations.RunPython(sort_by_code_point, migrations.RunPython.noop)]
