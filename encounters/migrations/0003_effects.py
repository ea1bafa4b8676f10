from django.db import migrations, models

import campaigns.validators
import sheets.validators


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0002_release_0_2"),
    ]

    operations = [
        migrations.AddField(
            model_name="foe",
            name="effects",
            field=models.JSONField(
                blank=True, default=list, validators=[sheets.validators.validate_effects]
            ),
        ),
        migrations.AddField(
            model_name="foe",
            name="hp_shift",
            field=models.SmallIntegerField(
                default=0, validators=[campaigns.validators.Between(-999, 999)]
            ),
        ),
    ]
