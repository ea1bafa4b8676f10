from django.db import migrations, models

import campaigns.validators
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
            model_name="companion",
            name="damage",
            field=models.CharField(
                default="d4", max_length=40, validators=[campaigns.validators.validate_dice]
            ),
        ),
        migrations.AlterField(
            model_name="rolledscores",
            name="totals",
            field=models.JSONField(validators=[sheets.models.creation.validate_totals]),
        ),
    ]
