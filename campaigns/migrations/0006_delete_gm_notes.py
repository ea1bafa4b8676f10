from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_verdicts_and_stress"),
        ("world", "0003_aliases_tags_and_gm_notes"),
    ]

    operations = [migrations.DeleteModel("GmNotes")]
