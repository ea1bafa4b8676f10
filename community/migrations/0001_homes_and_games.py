import uuid

import django.db.models.deletion
from django.db import migrations, models

import campaigns.validators


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0008_homes_and_games"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("pitch", models.TextField(blank=True, max_length=2000)),
                (
                    "seats",
                    models.PositiveSmallIntegerField(
                        default=4, validators=[campaigns.validators.Between(1, 20)]
                    ),
                ),
                (
                    "min_level",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[campaigns.validators.Between(1, 99)],
                        verbose_name="lowest Level",
                    ),
                ),
                (
                    "max_level",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[campaigns.validators.Between(1, 99)],
                        verbose_name="highest Level",
                    ),
                ),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                ("gm_picks", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("coming", "Coming"),
                            ("playing", "Being played"),
                            ("ended", "Ended"),
                            ("called-off", "Called off"),
                        ],
                        default="coming",
                        max_length=10,
                    ),
                ),
                ("set_out_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "gm",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="games_run",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("character", models.UUIDField(db_index=True)),
                ("character_name", models.CharField(max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("seated", "Seated"), ("went", "Went")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="community.game",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
    ]
