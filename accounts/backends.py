"""Who a request is from: Django's own sessions and users, read with quicker queries."""

from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.queries import lookup

# A session names the backend that signed its user in, and Django signs out one that it does not
# know. This is what release 0.1.0 stored. Sessions are signed with the host's key, so a migration
# could not rewrite a backup's.
_RELEASED_BACKEND = "polarhack_site.serving.visitors.ModelBackend"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = lookup(Session, session_key=self.session_key)
        if stored is None or stored.expire_date <= timezone.now():
            # Django's `load` also drops the key, so that an expired session cannot be reused.
            return super().load()
        session = self.decode(stored.session_data)
        if session.get(BACKEND_SESSION_KEY) == _RELEASED_BACKEND:
            session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
        return session


class ModelBackend(backends.ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        user = lookup(User, id=user_id)
        return user if user and self.user_can_authenticate(user) else None
