"""Who a request is from: Django's own sessions and users, read with quicker queries."""

from typing import Any

from django.contrib.auth import backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.queries import lookup


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = lookup(Session, session_key=self.session_key)
        if stored is None or stored.expire_date <= timezone.now():
            # Django's `load` also drops the key, so that an expired session cannot be reused.
            return super().load()
        return self.decode(stored.session_data)


class ModelBackend(backends.ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        user = lookup(User, id=user_id)
        return user if user and self.user_can_authenticate(user) else None
