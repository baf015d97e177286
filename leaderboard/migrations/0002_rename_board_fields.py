from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0001_initial")]

    operations = [
        migrations.RenameField("board", "stamp", "version"),
        # The old values are in the past, so they read as leases that have ended.
        migrations.RenameField("board", "build_seen_at", "build_expires_at"),
    ]
