import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0002_stored_reveals"),
    ]

    operations = [
        migrations.CreateModel(
            name="PooledDeal",
            fields=[
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pool_entry",
                        serialize=False,
                        to="challenges.deal",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AlterField(
            model_name="deal",
            name="kind",
            field=models.CharField(
                choices=[("daily", "Daily"), ("practice", "Practice"), ("custom", "Custom"), ("match", "Match")],
                max_length=8,
            ),
        ),
    ]
