from typing import Any

from django.db import migrations, models

from campaigns.migrations._stress import stress_by_wording


def stress_old_lines(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("campaigns", "Line").objects.using(schema_editor.connection.alias)
    tags = ("pass", "fail", "critical", "fumble", "stigma", "tarring")
    old = list(lines.filter(stress=None, tag__in=tags).only("tag", "text"))
    for line in old:
        line.stress = stress_by_wording(line.tag, line.text)
    lines.bulk_update(old, ["stress"], batch_size=250)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_former_seats"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="entry",
            name="regions",
        ),
        migrations.AddField(
            model_name="entry",
            name="concludes",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="is_outdated",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(stress_old_lines, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="line",
            name="stress",
            field=models.TextField(blank=True, default="", max_length=200),
            preserve_default=False,
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("concludes__isnull", False)),
                fields=["concludes"],
                name="entries_concluding",
            ),
        ),
    ]
