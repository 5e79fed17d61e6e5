"""Notes on each journal entry how light and food stood, for the recap's chart.

The entries are still in memory, so this costs no query, and Undo strikes a reading with its entry.
"""

from itertools import takewhile

from campaign.play import clock
from campaign.play.entry_kinds import EntryKind
from campaign.play.topics import forecast, lights
from campaign.play.turn import Turn


def read_supplies(turn: Turn, burned: int = 0) -> tuple[int | None, int]:
    """Minutes of light, as they were before the last `burned` went, and rations."""
    light = forecast.light_left(turn)
    if light is not None and lights.burning(turn):
        light += burned
    return light, sum(each.rations for each in turn.members)


def take_reading(turn: Turn, burned: int = 0) -> None:
    party = turn.party
    recent = takewhile(
        lambda entry: entry.party_id != party.id or entry.minute == party.minute,
        reversed(turn.world.journal.unwritten),
    )
    unread = [
        e for e in recent if e.party_id == party.id and e.rations_left is None and e.kind != EntryKind.QUIET
    ]
    if unread:
        reading = read_supplies(turn, burned)
        for entry in unread:
            entry.light_left, entry.rations_left = reading


@clock.settling
def after_each_event(turn: Turn) -> None:
    take_reading(turn)


@clock.passing
def before_time_passes(turn: Turn, minutes: int) -> None:
    """For what an action writes before it moves the clock. The lights have already burned these minutes."""
    take_reading(turn, burned=minutes)
