from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("audit", "0002_append_only_log")]

    operations = [migrations.AlterField("measurement", "packed", models.BinaryField(help_text="See audit.history"))]
