"""Opens a campaign for reading or changing, from memory while its revision is still the stored one."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import connection, transaction

from campaign.models import Campaign
from campaign.play.world import World

WORLDS_KEPT = 64

_REVISIONS = """
    SELECT revision, (SELECT revision FROM rules_rulebook WHERE id = rulebook_id)
    FROM campaign_campaign WHERE id = %s
"""
# A world is taken out while in use, so no two threads share one, and one that failed is never put back.
_worlds: dict[int, World] = {}
_shelf = Lock()


@contextmanager
def changing(campaign_id: int) -> Iterator[World]:
    """Lock the campaign, and on leaving write what changed. Only the runner and beat call this."""
    with transaction.atomic():
        world = _locked(campaign_id)
        yield world
        world.write()
    _put_back(world)


@contextmanager
def reading(campaign_id: int) -> Iterator[World]:
    """The present state, not to be changed or kept."""
    world = _take(campaign_id, *_revisions(campaign_id, lock=False))
    if world is None:
        # Under the lock, or a change could land between two of the queries.
        with transaction.atomic():
            world = _locked(campaign_id)
    yield world
    _put_back(world)


def _locked(campaign_id: int) -> World:
    revision, book_revision = _revisions(campaign_id, lock=True)
    return _take(campaign_id, revision, book_revision) or World(campaign_id, book_revision)


def _revisions(campaign_id: int, *, lock: bool) -> tuple[int, int]:
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_REVISIONS + locking, [campaign_id])
        found = cursor.fetchone()
    if found is None:
        raise Campaign.DoesNotExist
    return found[0], found[1]


def _take(campaign_id: int, revision: int, book_revision: int) -> World | None:
    with _shelf:
        world = _worlds.pop(campaign_id, None)
    current = world and (world.campaign.revision, world.book_revision) == (revision, book_revision)
    return world if current else None


def _put_back(world: World) -> None:
    world.forget_fetched()
    with _shelf:
        other = _worlds.get(world.campaign.pk)
        if other is None or other.campaign.revision <= world.campaign.revision:
            _worlds[world.campaign.pk] = world
        if len(_worlds) > WORLDS_KEPT:
            del _worlds[next(iter(_worlds))]


def forget_worlds() -> None:
    with _shelf:
        _worlds.clear()
