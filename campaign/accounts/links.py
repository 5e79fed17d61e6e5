"""Sign-in links: proof that whoever holds one could run `rushlight` on the server a moment ago."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core import signing
from django.urls import reverse

LIFETIME = timedelta(minutes=15)


def sign_in_path(user: User, next_path: str = "") -> str:
    token = _signer().sign(str(user.pk))
    return reverse("sign-in-link", args=[token], query={"next": next_path} if next_path else None)


def user_of(token: str) -> User | None:
    try:
        user_id = _signer().unsign(token, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=user_id, is_active=True).first()


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="sign-in", sep=".")
