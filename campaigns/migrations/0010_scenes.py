from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_posts"),
    ]

    operations = [
        migrations.AddField(
            model_name="post",
            name="scene",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AlterField(
            model_name="post",
            name="voice",
            field=models.CharField(
                choices=[
                    ("aside", "Out of character"),
                    ("character", "Character"),
                    ("narrator", "Narrator"),
                    ("person", "Person"),
                ],
                default="aside",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("scene", ""), _negated=True), fields=["campaign"], name="scenes"
            ),
        ),
    ]
