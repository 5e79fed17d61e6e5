"""What beat asks of the workers. A doubled, late or lost task is harmless: time is kept in the database."""

import logging

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from campaign.celery import TICK_EXPIRES_SECONDS, app
from campaign.hosting.connections import working_connection
from campaign.keeping.chores import do_chores
from campaign.live import relay
from campaign.live.hub import nudge
from campaign.play import beat

logger = logging.getLogger(__name__)

BATCH_SIZE = 20


@app.task
@working_connection()
def sweep() -> None:
    """Hand the campaigns whose clocks are due to the workers."""
    due = beat.due_campaigns(timezone.now())
    relay.send_pulse()
    for start in range(0, len(due), BATCH_SIZE):
        tick.apply_async((due[start : start + BATCH_SIZE],), expires=TICK_EXPIRES_SECONDS)


@app.task
@working_connection()
def tick(campaign_ids: list[int]) -> None:
    for campaign_id in campaign_ids:
        try:
            if beat.tick(campaign_id, timezone.now()):
                nudge(campaign_id)
        except Exception:
            logger.exception("Campaign %s missed a tick.", campaign_id)


@app.task
@working_connection()
def tidy() -> None:
    beat.tidy(timezone.now())
    SessionStore.clear_expired()
    do_chores(timezone.now())
