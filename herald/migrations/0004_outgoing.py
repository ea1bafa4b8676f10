import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("herald", "0003_kept_messages")]

    operations = [
        migrations.RenameModel("Post", "Outgoing"),
        migrations.AlterField(
            model_name="outgoing",
            name="webhook",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="outbox",
                to="herald.webhook",
            ),
        ),
    ]
