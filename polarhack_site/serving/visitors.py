"""Django's own sessions and sign-in, with the two queries that start every request prepared."""

from datetime import datetime

from django.contrib.auth import backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from campaigns.prepared import find, prepared


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _unexpired(self.session_key or "", timezone.now()):
            return session
        self._session_key = None
        return None


class ModelBackend(backends.ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = find(User, user_id)
        return user if self.user_can_authenticate(user) else None


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now)
