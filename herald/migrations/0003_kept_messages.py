from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_homes_and_games"),
        ("herald", "0002_queued_at"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Lease",
        ),
        migrations.AddField(
            model_name="post",
            name="components",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="post",
            name="key",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="post",
            name="message_id",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="post",
            name="speaker",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="webhook",
            name="channel",
            field=models.CharField(blank=True, db_index=True, max_length=20),
        ),
        migrations.AddField(
            model_name="webhook",
            name="story",
            field=models.BooleanField(default=True),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["webhook", "key"], name="posts_by_key"),
        ),
    ]
