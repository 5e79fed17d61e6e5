from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

OWNER = "owner"


def ensure_owner() -> User:
    """The GM who runs this install, and who signs in by link until they set a password."""
    owner, _ = User.objects.get_or_create(
        username=OWNER, defaults={"is_staff": True, "password": make_password(None)}
    )
    return owner
