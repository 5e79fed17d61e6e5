"""The way out, and a game night that began at the crypt's door."""

from campaign.models.nights import Night
from campaign.play.topics.readings import read_supplies
from campaign.play.turn import Turn
from rules.adventuring.gametime import HOUR


def enrich(turn: Turn) -> None:
    turn.party.exit_minutes = 3 * HOUR
    turn.world.add(Night(name="Into the crypt", first_entry=1))
    # The scene is set, not played, so the earlier entries' readings are worked back from the present.
    for entry in turn.world.journal.unwritten:
        if entry.minute < turn.now:
            entry.light_left, entry.rations_left = read_supplies(turn, burned=turn.now - entry.minute)
