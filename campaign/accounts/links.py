"""Sign-in links: proof that whoever holds one could run `rushlight` on the server a moment ago."""

import re
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.models import User
from django.core import signing
from django.urls import reverse

LIFETIME = timedelta(minutes=15)


def sign_in_path(user: User, next_path: str = "") -> str:
    token = _signer(user).sign(str(user.pk))
    return reverse("sign-in-link", args=[token], query={"next": next_path} if next_path else None)


def user_of(token: str) -> User | None:
    claimed = re.match(r"[0-9]{1,9}(?=\.)", token)
    for user in User.objects.filter(pk=claimed[0], is_active=True) if claimed else ():
        with suppress(signing.BadSignature):
            _signer(user).unsign(token, max_age=LIFETIME)
            return user
    return None


def _signer(user: User) -> signing.TimestampSigner:
    """A new password ends earlier links, as it ends other sessions."""
    return signing.TimestampSigner(salt=f"sign-in {user.password}", sep=".")
