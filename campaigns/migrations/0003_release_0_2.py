import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.log
import campaigns.models.tables
from campaigns.migrations._operations import AlterValidation


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_partial_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.UUIDField()),
                ("location", models.TextField(blank=True)),
                ("reloads_page", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="entry_counts",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="latest_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="revisions",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="amends",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaigns.entry",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="reinstates",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="entry",
            name="star_on",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="starred_for",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="line",
            name="stress",
            field=models.TextField(blank=True, max_length=200, null=True),
        ),
        migrations.AddField(
            model_name="rolltable",
            name="drawn",
            field=models.JSONField(
                blank=True, default=list, validators=[campaigns.models.tables.validate_drawn]
            ),
        ),
        migrations.AddField(
            model_name="rolltable",
            name="is_open",
            field=models.BooleanField(default=False, verbose_name="open to players"),
        ),
        migrations.AddField(
            model_name="rolltable",
            name="no_repeats",
            field=models.BooleanField(default=False, verbose_name="draw without repeats"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("amends__isnull", False)),
                fields=["amends"],
                name="entries_amending",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("undone_by__isnull", False)),
                fields=["campaign", "at"],
                name="entries_undone_by_time",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("starred_for__isnull", False)),
                fields=["campaign", "at"],
                name="entries_starred",
            ),
        ),
        migrations.AddField(
            model_name="receipt",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("user", "key"), name="one_receipt_per_key"),
        ),
        AlterValidation(
            [
                migrations.AlterField(
                    model_name="line",
                    name="detail",
                    field=models.TextField(blank=True, max_length=20000),
                ),
                migrations.AlterField(
                    model_name="line",
                    name="dice",
                    field=models.JSONField(
                        default=list, validators=[campaigns.models.log.validate_rolled_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="line",
                    name="subject",
                    field=models.TextField(blank=True, max_length=200),
                ),
                migrations.AlterField(
                    model_name="line",
                    name="tag",
                    field=models.CharField(
                        blank=True, max_length=20, validators=[campaigns.models.log.validate_tag]
                    ),
                ),
                migrations.AlterField(
                    model_name="line",
                    name="text",
                    field=models.TextField(max_length=20000),
                ),
                migrations.AlterField(
                    model_name="rolltable",
                    name="dice",
                    field=models.CharField(
                        max_length=40, validators=[campaigns.models.tables.validate_table_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="rolltable",
                    name="role",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("stigma", "Stigma"),
                            ("tarring", "Tarring"),
                            ("out-of-action", "Out-of-action"),
                        ],
                        max_length=20,
                    ),
                ),
                migrations.AlterField(
                    model_name="rolltable",
                    name="rows",
                    field=models.JSONField(
                        default=list, validators=[campaigns.models.tables.validate_rows]
                    ),
                ),
            ]
        ),
    ]
