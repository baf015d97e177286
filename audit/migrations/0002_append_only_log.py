"""SQLite rebuilds a table to alter it, and drops its triggers: a migration that alters the log must add them again."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

REFUSAL = "The audit log is append-only."

ADD = {
    "postgresql": [
        # An empty log has nothing to lose, and emptying every table is how a test database is reset.
        f"""
        CREATE FUNCTION audit_log_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF TG_OP = 'TRUNCATE' AND NOT EXISTS (SELECT 1 FROM audit_logentry) THEN
                RETURN NULL;
            END IF;
            RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}';
        END $$
        """,
        "CREATE TRIGGER audit_log_no_change BEFORE UPDATE OR DELETE ON audit_logentry "
        "FOR EACH ROW EXECUTE FUNCTION audit_log_refuse()",
        "CREATE TRIGGER audit_log_no_truncate BEFORE TRUNCATE ON audit_logentry EXECUTE FUNCTION audit_log_refuse()",
    ],
    "sqlite": [
        f"CREATE TRIGGER audit_log_no_{name} BEFORE {event} BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        for name, event in (
            ("update", "UPDATE ON audit_logentry"),
            ("delete", "DELETE ON audit_logentry"),
            # INSERT OR REPLACE deletes without firing the trigger above.
            ("replace", "INSERT ON audit_logentry WHEN EXISTS (SELECT 1 FROM audit_logentry WHERE id = NEW.id)"),
        )
    ],
}
DROP = {
    "postgresql": ["DROP FUNCTION audit_log_refuse CASCADE"],
    "sqlite": [f"DROP TRIGGER audit_log_no_{name}" for name in ("update", "delete", "replace")],
}


def add_triggers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in ADD[editor.connection.vendor]:
        editor.execute(statement, None)


def drop_triggers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in DROP[editor.connection.vendor]:
        editor.execute(statement, None)


class Migration(migrations.Migration):
    dependencies = [("audit", "0001_initial")]
    operations = [migrations.RunPython(add_triggers, drop_triggers)]
