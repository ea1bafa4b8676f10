from django.db import migrations, models

import campaigns.validators
import sheets.models.item
import sheets.validators
from campaigns.migrations._operations import AlterValidation


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="call",
            name="consequence",
            field=models.CharField(
                blank=True, max_length=120, validators=[sheets.validators.validate_consequence]
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="hunger",
            field=models.CharField(
                blank=True,
                choices=[("", "Fed"), ("hungry", "Hungry"), ("weak", "Already Weak")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="equipment",
            name="gm_note",
            field=models.TextField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name="equipment",
            name="price",
            field=models.PositiveIntegerField(
                blank=True, null=True, validators=[campaigns.validators.Between(0, 9999999)]
            ),
        ),
        migrations.AddField(
            model_name="equipment",
            name="provision",
            field=models.CharField(
                blank=True, choices=[("food", "Food"), ("light", "Light")], max_length=5
            ),
        ),
        migrations.AddField(
            model_name="equipment",
            name="takes_several",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="bonded",
            field=models.JSONField(
                blank=True, default=list, validators=[campaigns.validators.validate_row_ids]
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="fires",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="item",
            name="gm_note",
            field=models.TextField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name="item",
            name="nature",
            field=models.JSONField(
                blank=True, default=dict, validators=[sheets.models.item.validate_nature]
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="price",
            field=models.PositiveIntegerField(
                blank=True, null=True, validators=[campaigns.validators.Between(0, 9999999)]
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="provision",
            field=models.CharField(
                blank=True, choices=[("food", "Food"), ("light", "Light")], max_length=5
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="quantity",
            field=models.PositiveSmallIntegerField(
                default=1, validators=[campaigns.validators.Between(1, 999)]
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="takes_several",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="bonded",
            field=models.JSONField(
                blank=True, default=list, validators=[campaigns.validators.validate_row_ids]
            ),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="fires",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="gm_note",
            field=models.TextField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="held",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="nature",
            field=models.JSONField(
                blank=True, default=dict, validators=[sheets.models.item.validate_nature]
            ),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="price",
            field=models.PositiveIntegerField(
                blank=True, null=True, validators=[campaigns.validators.Between(0, 9999999)]
            ),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="provision",
            field=models.CharField(
                blank=True, choices=[("food", "Food"), ("light", "Light")], max_length=5
            ),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="quantity",
            field=models.PositiveSmallIntegerField(
                default=1, validators=[campaigns.validators.Between(1, 999)]
            ),
        ),
        migrations.AddField(
            model_name="stasheditem",
            name="takes_several",
            field=models.BooleanField(default=False),
        ),
        AlterValidation(
            [
                migrations.AlterField(
                    model_name="call",
                    name="ability",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("STR", "STR"),
                            ("DEX", "DEX"),
                            ("CON", "CON"),
                            ("WIS", "WIS"),
                            ("INT", "INT"),
                            ("CHA", "CHA"),
                        ],
                        max_length=3,
                    ),
                ),
                migrations.AlterField(
                    model_name="call",
                    name="edge",
                    field=models.CharField(
                        blank=True,
                        choices=[("advantage", "Advantage"), ("disadvantage", "Disadvantage")],
                        max_length=12,
                    ),
                ),
                migrations.AlterField(
                    model_name="call",
                    name="modifier",
                    field=models.SmallIntegerField(
                        default=0, validators=[campaigns.validators.Between(-5, 5)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="armor",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="charisma",
                    field=models.PositiveSmallIntegerField(
                        default=10, validators=[campaigns.validators.Between(0, 30)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="coins",
                    field=models.PositiveIntegerField(
                        default=0, validators=[campaigns.validators.Between(0, 9999999)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="constitution",
                    field=models.PositiveSmallIntegerField(
                        default=10, validators=[campaigns.validators.Between(0, 30)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="dexterity",
                    field=models.PositiveSmallIntegerField(
                        default=10, validators=[campaigns.validators.Between(0, 30)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="hindered",
                    field=models.JSONField(
                        blank=True, default=dict, validators=[sheets.validators.validate_hindered]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="hit_die",
                    field=models.PositiveSmallIntegerField(
                        choices=[
                            (4, "d4"),
                            (6, "d6"),
                            (8, "d8"),
                            (10, "d10"),
                            (12, "d12"),
                            (20, "d20"),
                        ],
                        default=6,
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="hp",
                    field=models.PositiveSmallIntegerField(
                        validators=[campaigns.validators.Between(0, 999)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="intelligence",
                    field=models.PositiveSmallIntegerField(
                        default=10, validators=[campaigns.validators.Between(0, 30)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="level",
                    field=models.PositiveSmallIntegerField(
                        default=1, validators=[campaigns.validators.Between(1, 99)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="max_hp",
                    field=models.PositiveSmallIntegerField(
                        validators=[campaigns.validators.Between(1, 999)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="ongoing",
                    field=models.JSONField(
                        blank=True, default=list, validators=[sheets.validators.validate_ongoing]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="strength",
                    field=models.PositiveSmallIntegerField(
                        default=10, validators=[campaigns.validators.Between(0, 30)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="threshold_adjustment",
                    field=models.SmallIntegerField(
                        default=0, validators=[campaigns.validators.Between(-20, 20)]
                    ),
                ),
                migrations.AlterField(
                    model_name="character",
                    name="wisdom",
                    field=models.PositiveSmallIntegerField(
                        default=10, validators=[campaigns.validators.Between(0, 30)]
                    ),
                ),
                migrations.AlterField(
                    model_name="characterclass",
                    name="bonus",
                    field=models.SmallIntegerField(
                        default=1, validators=[campaigns.validators.Between(-5, 5)]
                    ),
                ),
                migrations.AlterField(
                    model_name="characterclass",
                    name="bonus_ability",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("STR", "STR"),
                            ("DEX", "DEX"),
                            ("CON", "CON"),
                            ("WIS", "WIS"),
                            ("INT", "INT"),
                            ("CHA", "CHA"),
                        ],
                        max_length=3,
                    ),
                ),
                migrations.AlterField(
                    model_name="characterclass",
                    name="features",
                    field=models.TextField(
                        blank=True, max_length=2000, validators=[sheets.validators.validate_names]
                    ),
                ),
                migrations.AlterField(
                    model_name="characterclass",
                    name="hit_die",
                    field=models.PositiveSmallIntegerField(
                        choices=[
                            (4, "d4"),
                            (6, "d6"),
                            (8, "d8"),
                            (10, "d10"),
                            (12, "d12"),
                            (20, "d20"),
                        ],
                        default=6,
                    ),
                ),
                migrations.AlterField(
                    model_name="characterclass",
                    name="kit",
                    field=models.TextField(
                        blank=True, max_length=2000, validators=[sheets.validators.validate_names]
                    ),
                ),
                migrations.AlterField(
                    model_name="characterclass",
                    name="starting_hp",
                    field=models.CharField(
                        max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="companion",
                    name="ability",
                    field=models.CharField(
                        choices=[
                            ("STR", "STR"),
                            ("DEX", "DEX"),
                            ("CON", "CON"),
                            ("WIS", "WIS"),
                            ("INT", "INT"),
                            ("CHA", "CHA"),
                        ],
                        default="WIS",
                        max_length=3,
                    ),
                ),
                migrations.AlterField(
                    model_name="companion",
                    name="armor",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="companion",
                    name="damage",
                    field=models.CharField(
                        max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="companion",
                    name="hindered",
                    field=models.JSONField(
                        blank=True, default=dict, validators=[sheets.validators.validate_hindered]
                    ),
                ),
                migrations.AlterField(
                    model_name="companion",
                    name="hp",
                    field=models.PositiveSmallIntegerField(
                        validators=[campaigns.validators.Between(0, 999)]
                    ),
                ),
                migrations.AlterField(
                    model_name="companion",
                    name="max_hp",
                    field=models.PositiveSmallIntegerField(
                        validators=[campaigns.validators.Between(1, 999)]
                    ),
                ),
                migrations.AlterField(
                    model_name="companion",
                    name="ongoing",
                    field=models.JSONField(
                        blank=True, default=list, validators=[sheets.validators.validate_ongoing]
                    ),
                ),
                migrations.AlterField(
                    model_name="companion",
                    name="reach",
                    field=models.CharField(
                        choices=[("melee", "Melee"), ("ranged", "Ranged")],
                        default="melee",
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="ability",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("STR", "STR"),
                            ("DEX", "DEX"),
                            ("CON", "CON"),
                            ("WIS", "WIS"),
                            ("INT", "INT"),
                            ("CHA", "CHA"),
                        ],
                        max_length=3,
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="armor",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="binding_cost",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="corruption",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="cost",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="damage",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="full_usage_die",
                    field=models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (4, "Ud4"),
                            (6, "Ud6"),
                            (8, "Ud8"),
                            (10, "Ud10"),
                            (12, "Ud12"),
                            (20, "Ud20"),
                        ],
                        null=True,
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="furthest",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("Close", "Close"),
                            ("Nearby", "Nearby"),
                            ("Faraway", "Faraway"),
                            ("Distant", "Distant"),
                        ],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="healing",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="hindrance",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("Weakened", "Weakened"),
                            ("Blinded", "Blinded"),
                            ("Distracted", "Distracted"),
                            ("Stuck", "Stuck"),
                            ("Prone", "Prone"),
                            ("Impaired", "Impaired"),
                            ("Paralyzed", "Paralyzed"),
                        ],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="hindrance_rounds",
                    field=models.PositiveSmallIntegerField(
                        blank=True, null=True, validators=[campaigns.validators.Between(1, 99)]
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="reach",
                    field=models.CharField(
                        blank=True,
                        choices=[("melee", "Melee"), ("ranged", "Ranged")],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="riders_on",
                    field=models.CharField(
                        choices=[
                            ("attacked", "Attacked"),
                            ("damage", "Damage"),
                            ("severe", "Severe"),
                        ],
                        default="damage",
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="equipment",
                    name="uses_per_rest",
                    field=models.PositiveSmallIntegerField(
                        blank=True, null=True, validators=[campaigns.validators.Between(1, 99)]
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="ability",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("STR", "STR"),
                            ("DEX", "DEX"),
                            ("CON", "CON"),
                            ("WIS", "WIS"),
                            ("INT", "INT"),
                            ("CHA", "CHA"),
                        ],
                        max_length=3,
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="armor",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="binding_cost",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="corruption",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="cost",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="damage",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="full_usage_die",
                    field=models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (4, "Ud4"),
                            (6, "Ud6"),
                            (8, "Ud8"),
                            (10, "Ud10"),
                            (12, "Ud12"),
                            (20, "Ud20"),
                        ],
                        null=True,
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="furthest",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("Close", "Close"),
                            ("Nearby", "Nearby"),
                            ("Faraway", "Faraway"),
                            ("Distant", "Distant"),
                        ],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="healing",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="hindrance",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("Weakened", "Weakened"),
                            ("Blinded", "Blinded"),
                            ("Distracted", "Distracted"),
                            ("Stuck", "Stuck"),
                            ("Prone", "Prone"),
                            ("Impaired", "Impaired"),
                            ("Paralyzed", "Paralyzed"),
                        ],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="hindrance_rounds",
                    field=models.PositiveSmallIntegerField(
                        blank=True, null=True, validators=[campaigns.validators.Between(1, 99)]
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="reach",
                    field=models.CharField(
                        blank=True,
                        choices=[("melee", "Melee"), ("ranged", "Ranged")],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="riders_on",
                    field=models.CharField(
                        choices=[
                            ("attacked", "Attacked"),
                            ("damage", "Damage"),
                            ("severe", "Severe"),
                        ],
                        default="damage",
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="usage_die",
                    field=models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (4, "Ud4"),
                            (6, "Ud6"),
                            (8, "Ud8"),
                            (10, "Ud10"),
                            (12, "Ud12"),
                            (20, "Ud20"),
                            (0, "Used up"),
                        ],
                        null=True,
                    ),
                ),
                migrations.AlterField(
                    model_name="item",
                    name="uses_per_rest",
                    field=models.PositiveSmallIntegerField(
                        blank=True, null=True, validators=[campaigns.validators.Between(1, 99)]
                    ),
                ),
                migrations.AlterField(
                    model_name="stash",
                    name="coins",
                    field=models.PositiveIntegerField(
                        default=0, validators=[campaigns.validators.Between(0, 9999999)]
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="ability",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("STR", "STR"),
                            ("DEX", "DEX"),
                            ("CON", "CON"),
                            ("WIS", "WIS"),
                            ("INT", "INT"),
                            ("CHA", "CHA"),
                        ],
                        max_length=3,
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="armor",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="binding_cost",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="corruption",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="cost",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="damage",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="full_usage_die",
                    field=models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (4, "Ud4"),
                            (6, "Ud6"),
                            (8, "Ud8"),
                            (10, "Ud10"),
                            (12, "Ud12"),
                            (20, "Ud20"),
                        ],
                        null=True,
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="furthest",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("Close", "Close"),
                            ("Nearby", "Nearby"),
                            ("Faraway", "Faraway"),
                            ("Distant", "Distant"),
                        ],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="healing",
                    field=models.CharField(
                        blank=True, max_length=40, validators=[campaigns.validators.validate_dice]
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="hindrance",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("Weakened", "Weakened"),
                            ("Blinded", "Blinded"),
                            ("Distracted", "Distracted"),
                            ("Stuck", "Stuck"),
                            ("Prone", "Prone"),
                            ("Impaired", "Impaired"),
                            ("Paralyzed", "Paralyzed"),
                        ],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="hindrance_rounds",
                    field=models.PositiveSmallIntegerField(
                        blank=True, null=True, validators=[campaigns.validators.Between(1, 99)]
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="reach",
                    field=models.CharField(
                        blank=True,
                        choices=[("melee", "Melee"), ("ranged", "Ranged")],
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="riders_on",
                    field=models.CharField(
                        choices=[
                            ("attacked", "Attacked"),
                            ("damage", "Damage"),
                            ("severe", "Severe"),
                        ],
                        default="damage",
                        max_length=10,
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="usage_die",
                    field=models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (4, "Ud4"),
                            (6, "Ud6"),
                            (8, "Ud8"),
                            (10, "Ud10"),
                            (12, "Ud12"),
                            (20, "Ud20"),
                            (0, "Used up"),
                        ],
                        null=True,
                    ),
                ),
                migrations.AlterField(
                    model_name="stasheditem",
                    name="uses_per_rest",
                    field=models.PositiveSmallIntegerField(
                        blank=True, null=True, validators=[campaigns.validators.Between(1, 99)]
                    ),
                ),
                migrations.AlterField(
                    model_name="stigma",
                    name="ability",
                    field=models.CharField(
                        blank=True,
                        choices=[
                            ("STR", "STR"),
                            ("DEX", "DEX"),
                            ("CON", "CON"),
                            ("WIS", "WIS"),
                            ("INT", "INT"),
                            ("CHA", "CHA"),
                        ],
                        max_length=3,
                    ),
                ),
                migrations.AlterField(
                    model_name="stigma",
                    name="edge",
                    field=models.CharField(
                        blank=True,
                        choices=[("advantage", "Advantage"), ("disadvantage", "Disadvantage")],
                        max_length=12,
                    ),
                ),
                migrations.AlterField(
                    model_name="stigma",
                    name="modifier",
                    field=models.SmallIntegerField(
                        default=0, validators=[campaigns.validators.Between(-5, 5)]
                    ),
                ),
            ]
        ),
    ]
