import uuid

import django.db.models.deletion
from django.db import migrations, models

import campaigns.validators
import community.models.town


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_homes_and_games"),
        ("community", "0002_reminders_and_leaving"),
        ("sheets", "0008_sealed_things"),
        ("world", "0007_sealed_things"),
    ]

    operations = [
        migrations.CreateModel(
            name="Downtime",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "days",
                    models.PositiveSmallIntegerField(
                        default=0, validators=[campaigns.validators.Between(0, 999)]
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="downtime",
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="OfferedPage",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("game_name", models.CharField(max_length=80)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "page",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="offered",
                        to="world.page",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Recap",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("game", models.UUIDField()),
                ("title", models.CharField(max_length=80)),
                ("gm_name", models.CharField(blank=True, max_length=60)),
                ("cast", models.TextField(blank=True, max_length=2000)),
                ("at", models.DateTimeField()),
                ("is_cut_short", models.BooleanField(default=False)),
                (
                    "highlights",
                    models.JSONField(
                        blank=True, default=list, validators=[community.models.town.validate_beats]
                    ),
                ),
                ("write_up", models.TextField(blank=True, max_length=50000)),
                (
                    "beats",
                    models.JSONField(
                        blank=True, default=list, validators=[community.models.town.validate_beats]
                    ),
                ),
                ("searched", models.TextField(blank=True, max_length=500000)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["-at"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("rolled", "Rolled here"),
                            ("typed", "Typed in by hand"),
                            ("imported", "Imported from a file"),
                            ("ready-made", "Ready-made"),
                            ("in-a-game", "Made in a game"),
                        ],
                        max_length=10,
                    ),
                ),
                ("is_sent_back", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True, max_length=1000)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review",
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
