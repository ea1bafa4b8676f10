from typing import Any

from django.db import migrations, models

import campaigns.validators
import sheets.validators
from sheets.migrations._effects import upgrade, upgrade_change

_FIELDS = {
    "sheets.stigma": ("ability", "modifier", "edge"),
    "sheets.character": ("hunger", "hindered"),
    "campaigns.rolltable": ("rows",),
}


def upgrade_values(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for label, fields in _FIELDS.items():
        rows = apps.get_model(label).objects.using(alias)
        for values in list(rows.values("pk", *fields)):
            upgrade(label, values)
            rows.filter(pk=values.pop("pk")).update(**values)
    changes = apps.get_model("campaigns.change").objects.using(alias)
    is_old = models.Q(model__in=["sheets.stigma", "campaigns.rolltable"])
    is_old |= models.Q(model="sheets.character", after__has_key="hunger")
    stigmas: dict[str, dict[str, Any]] = {}
    for change in list(changes.filter(is_old).order_by("pk").values()):
        upgrade_change(change, stigmas)
        changes.filter(pk=change["id"]).update(before=change["before"], after=change["after"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_delete_gm_notes"),
        ("sheets", "0004_validate_totals"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="carried",
            field=models.JSONField(
                blank=True, default=list, validators=[sheets.validators.validate_carried]
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="effects",
            field=models.JSONField(
                blank=True, default=list, validators=[sheets.validators.validate_effects]
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="hp_shift",
            field=models.SmallIntegerField(
                default=0, validators=[campaigns.validators.Between(-999, 999)]
            ),
        ),
        migrations.AddField(
            model_name="companion",
            name="effects",
            field=models.JSONField(
                blank=True, default=list, validators=[sheets.validators.validate_effects]
            ),
        ),
        migrations.AddField(
            model_name="companion",
            name="hp_shift",
            field=models.SmallIntegerField(
                default=0, validators=[campaigns.validators.Between(-999, 999)]
            ),
        ),
        migrations.AddField(
            model_name="equipment",
            name="does",
            field=models.CharField(
                blank=True, max_length=200, validators=[campaigns.validators.validate_effect]
            ),
        ),
        migrations.AddField(
            model_name="equipment",
            name="does_to",
            field=models.CharField(
                blank=True, choices=[("enemy", "Enemy"), ("friend", "Friend")], max_length=6
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="does",
            field=models.CharField(
                blank=True, max_length=200, validators=[campaigns.validators.validate_effect]
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="does_to",
            field=models.CharField(
                blank=True, choices=[("enemy", "Enemy"), ("friend", "Friend")], max_length=6
            ),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="does",
            field=models.CharField(
                blank=True, max_length=200, validators=[campaigns.validators.validate_effect]
            ),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="does_to",
            field=models.CharField(
                blank=True, choices=[("enemy", "Enemy"), ("friend", "Friend")], max_length=6
            ),
        ),
        migrations.AddField(
            model_name="stigma",
            name="does",
            field=models.CharField(
                blank=True, max_length=200, validators=[campaigns.validators.validate_effect]
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="hunger",
            field=models.CharField(blank=True, choices=[("hungry", "Hungry")], max_length=10),
        ),
        migrations.RunPython(upgrade_values),
        migrations.RemoveField(
            model_name="stigma",
            name="ability",
        ),
        migrations.RemoveField(
            model_name="stigma",
            name="edge",
        ),
        migrations.RemoveField(
            model_name="stigma",
            name="modifier",
        ),
    ]
