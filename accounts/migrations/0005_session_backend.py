"""A session names the backend that signed its user in, and Django signs out one that it does not
know. The backend has moved since release 0.1.0."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def name_the_moved_backend(apps: Any, schema_editor: Any) -> None:
    sessions = apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias)
    store = SessionStore()
    for key, signed in list(sessions.values_list("pk", "session_data")):
        session = store.decode(signed)
        if session.get(BACKEND_SESSION_KEY) == "polarhack_site.serving.visitors.ModelBackend":
            session[BACKEND_SESSION_KEY] = "accounts.backends.ModelBackend"
            sessions.filter(pk=key).update(session_data=store.encode(session))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_stored_bytes"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(name_the_moved_backend, migrations.RunPython.noop)]
