from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_delete_gm_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="dismissed_cards",
            field=models.JSONField(default=list, editable=False),
        ),
    ]
