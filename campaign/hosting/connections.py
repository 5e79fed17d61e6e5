from collections.abc import Iterator
from contextlib import contextmanager

from django.db import close_old_connections


@contextmanager
def working_connection() -> Iterator[None]:
    """Do for work outside a request what Django does for one: replace a connection that has broken."""
    close_old_connections()
    try:
        yield
    finally:
        close_old_connections()
