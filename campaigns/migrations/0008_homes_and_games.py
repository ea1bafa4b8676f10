import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_dismissed_cards"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="anyone_runs_games",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="home",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="is_home",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="calendar_link",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="member",
            name="runs_games",
            field=models.BooleanField(default=False),
        ),
    ]
