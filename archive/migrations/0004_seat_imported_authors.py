import secrets
from typing import Any

from django.db import migrations


def seat_authors(apps: Any, schema_editor: Any) -> None:
    """An import used to keep only the name of whoever wrote a journal or a page. Each name becomes
    a former seat, which a GM can give to its player."""
    database = schema_editor.connection.alias
    members = apps.get_model("campaigns", "Member").objects.using(database)
    for label in ("archive.SessionNote", "world.Page"):
        rows = apps.get_model(label).objects.using(database)
        orphans = rows.filter(author=None).exclude(author_name="")
        for campaign, name in set(orphans.values_list("campaign", "author_name")):
            vacant = {"active": False, "invite": secrets.token_urlsafe(12)}
            seat, _ = members.get_or_create(vacant, campaign_id=campaign, user=None, name=name)
            orphans.filter(campaign=campaign, author_name=name).update(author=seat)


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0003_end_finished_sessions"),
        ("campaigns", "0004_former_seats"),
        ("world", "0002_gm_notes_page"),
    ]

    operations = [migrations.RunPython(seat_authors, migrations.RunPython.noop)]
