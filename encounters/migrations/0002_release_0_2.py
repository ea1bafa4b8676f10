from django.db import migrations, models

import campaigns.validators
import encounters.validators
import sheets.validators
from campaigns.migrations._operations import AlterValidation


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="notes",
            field=models.TextField(blank=True, max_length=20000),
        ),
        migrations.AddField(
            model_name="foe",
            name="has_twin",
            field=models.BooleanField(default=True),
        ),
        AlterValidation(
            [
                migrations.AlterField(
                    model_name="combatant",
                    name="lane",
                    field=models.PositiveSmallIntegerField(
                        validators=[campaigns.validators.Between(1, 7)]
                    ),
                ),
                migrations.AlterField(
                    model_name="combatant",
                    name="phase",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("initiative", "Initiative"),
                            ("before", "Before"),
                            ("opposition", "Opposition"),
                            ("after", "After"),
                        ],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="creature",
                    name="armor",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="creature",
                    name="attacks",
                    field=models.JSONField(
                        blank=True,
                        default=list,
                        validators=[encounters.validators.validate_attacks],
                    ),
                ),
                migrations.AlterField(
                    model_name="creature",
                    name="attacks_per_turn",
                    field=models.PositiveSmallIntegerField(
                        default=1, validators=[campaigns.validators.Between(1, 9)]
                    ),
                ),
                migrations.AlterField(
                    model_name="creature",
                    name="hp",
                    field=models.CharField(
                        max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="creature",
                    name="modifier",
                    field=models.SmallIntegerField(
                        default=0, validators=[campaigns.validators.Between(-5, 5)]
                    ),
                ),
                migrations.AlterField(
                    model_name="defence",
                    name="made_with",
                    field=models.JSONField(validators=[encounters.validators.validate_attack]),
                ),
                migrations.AlterField(
                    model_name="encounter",
                    name="band_meanings",
                    field=models.JSONField(
                        blank=True,
                        default=dict,
                        validators=[encounters.validators.validate_band_meanings],
                    ),
                ),
                migrations.AlterField(
                    model_name="encounter",
                    name="phase",
                    field=models.CharField(
                        choices=[
                            ("initiative", "Initiative"),
                            ("before", "Before"),
                            ("opposition", "Opposition"),
                            ("after", "After"),
                        ],
                        default="initiative",
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="encounter",
                    name="time_scale",
                    field=models.CharField(
                        choices=[
                            ("seconds", "Seconds"),
                            ("minutes", "Minutes"),
                            ("hours", "Hours"),
                        ],
                        default="seconds",
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="foe",
                    name="armor",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="foe",
                    name="attacks",
                    field=models.JSONField(
                        blank=True,
                        default=list,
                        validators=[encounters.validators.validate_attacks],
                    ),
                ),
                migrations.AlterField(
                    model_name="foe",
                    name="attacks_per_turn",
                    field=models.PositiveSmallIntegerField(
                        default=1, validators=[campaigns.validators.Between(1, 9)]
                    ),
                ),
                migrations.AlterField(
                    model_name="foe",
                    name="hindered",
                    field=models.JSONField(
                        blank=True, default=dict, validators=[sheets.validators.validate_hindered]
                    ),
                ),
                migrations.AlterField(
                    model_name="foe",
                    name="hp",
                    field=models.PositiveSmallIntegerField(
                        validators=[campaigns.validators.Between(0, 999)]
                    ),
                ),
                migrations.AlterField(
                    model_name="foe",
                    name="max_hp",
                    field=models.PositiveSmallIntegerField(
                        validators=[campaigns.validators.Between(1, 999)]
                    ),
                ),
                migrations.AlterField(
                    model_name="foe",
                    name="modifier",
                    field=models.SmallIntegerField(
                        default=0, validators=[campaigns.validators.Between(-5, 5)]
                    ),
                ),
                migrations.AlterField(
                    model_name="foe",
                    name="ongoing",
                    field=models.JSONField(
                        blank=True, default=list, validators=[sheets.validators.validate_ongoing]
                    ),
                ),
            ]
        ),
    ]
