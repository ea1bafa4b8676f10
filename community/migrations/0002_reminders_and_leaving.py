from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("community", "0001_homes_and_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="is_reminded",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="signup",
            name="has_left",
            field=models.BooleanField(default=False),
        ),
    ]
