from typing import Any

from django.db import migrations, models

from world.indexing import indexed


def move_gm_notes(apps: Any, schema_editor: Any) -> None:
    """Their text goes to their page, and so do the log's changes, so that Undo still works."""
    alias = schema_editor.connection.alias
    pages = apps.get_model("world", "Page").objects.using(alias).filter(holds_gm_notes=True)
    changes = apps.get_model("campaigns", "Change").objects.using(alias)
    for notes in apps.get_model("campaigns", "GmNotes").objects.using(alias):
        page = pages.filter(campaign_id=notes.campaign_id)
        page.update(text=notes.text)
        edits = changes.filter(row=notes.pk, before__isnull=False)
        edits.update(model="world.page", row=page.get().pk)
    changes.filter(model="campaigns.gmnotes").delete()


def index_again(apps: Any, schema_editor: Any) -> None:
    """The old index could hold the name behind a link's label."""
    alias = schema_editor.connection.alias
    index = apps.get_model("world", "PageIndex").objects.using(alias)
    for page in apps.get_model("world", "Page").objects.using(alias).iterator(100):
        index.filter(pk=page.pk).update(**indexed(page.title, page.text, page.gm_text))


class Migration(migrations.Migration):
    dependencies = [("world", "0002_gm_notes_page")]

    operations = [
        migrations.AddField("page", "aliases", models.TextField(blank=True, max_length=1000)),
        migrations.AddField("page", "tags", models.CharField(blank=True, max_length=1000)),
        migrations.RunPython(move_gm_notes),
        migrations.RunPython(index_again),
    ]
