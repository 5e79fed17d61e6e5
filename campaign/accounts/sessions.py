"""Who a request is from. Django's own look-ups, in ready-made SQL: compiling them was a third of a tap."""

from django.contrib import auth
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
                [self.session_key, cursor.db.ops.adapt_datetimefield_value(timezone.now())],
            )
            found = cursor.fetchone()
        return self.decode(found[0]) if found else super().load()


class PasswordBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        found = User.objects.raw("SELECT * FROM auth_user WHERE id = %s", [user_id])
        return next((user for user in found if self.user_can_authenticate(user)), None)


def is_signed_in(session_key: str) -> bool:
    """Whether a request with this session would still be let in."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return auth.get_user(request).is_authenticated
