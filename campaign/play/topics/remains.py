"""What can still be done for the dead."""

from collections.abc import Iterator

from campaign.models import Character, Light
from campaign.play.buttons import Button, dialog, tap
from campaign.play.topics import loads
from campaign.play.turn import Turn


def lights_of(turn: Turn, character: Character) -> list[Light]:
    return [light for light in turn.rows(Light) if light.character_id == character.id]


def offers(turn: Turn, character: Character) -> Iterator[Button]:
    this = {"character": character.number}
    if character.rations or character.torches or character.oil or lights_of(turn, character):
        yield dialog("Share out the gear", "share_gear", this)
    if character in loads.uncarried(turn):
        yield dialog("Carry the body", "carry", {"companion": character.number})
    yield tap("Bring back", "bring_back", this)
