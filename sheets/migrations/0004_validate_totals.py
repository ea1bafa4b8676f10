from django.db import migrations, models

import sheets.models.creation


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_name_ammunition"),
    ]

    operations = [
        migrations.AlterField(
            model_name="companion",
            name="attack_name",
            field=models.CharField(default="Bite", max_length=60),
        ),
        migrations.AlterField(
            model_name="rolledscores",
            name="totals",
            field=models.JSONField(validators=[sheets.models.creation.validate_totals]),
        ),
    ]
