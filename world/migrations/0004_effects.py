from django.db import migrations, models

import campaigns.validators


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0003_aliases_tags_and_gm_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="lootitem",
            name="does",
            field=models.CharField(
                blank=True, max_length=200, validators=[campaigns.validators.validate_effect]
            ),
        ),
        migrations.AddField(
            model_name="lootitem",
            name="does_to",
            field=models.CharField(
                blank=True, choices=[("enemy", "Enemy"), ("friend", "Friend")], max_length=6
            ),
        ),
        migrations.AddField(
            model_name="ware",
            name="does",
            field=models.CharField(
                blank=True, max_length=200, validators=[campaigns.validators.validate_effect]
            ),
        ),
        migrations.AddField(
            model_name="ware",
            name="does_to",
            field=models.CharField(
                blank=True, choices=[("enemy", "Enemy"), ("friend", "Friend")], max_length=6
            ),
        ),
    ]
