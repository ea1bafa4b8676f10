from django.db import migrations, models

import campaigns.emblems


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0006_emblems"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="emblem",
            field=models.CharField(
                blank=True, max_length=8000, validators=[campaigns.emblems.validate_emblem]
            ),
        ),
        migrations.AddField(
            model_name="characterclass",
            name="emblem",
            field=models.CharField(
                blank=True, max_length=8000, validators=[campaigns.emblems.validate_emblem]
            ),
        ),
    ]
