"""The ruling on a death, and what is left to do after it."""

from collections.abc import Iterator

from campaign.models import Ruling, Status
from campaign.models.health import Death
from campaign.play.buttons import Button, dialog, tap
from campaign.play.journal import unpack
from campaign.play.topics import death, remains, rolls, saves
from campaign.play.turn import Turn
from campaign.screens import parts
from campaign.screens.parts import Card, Scene
from campaign.screens.topics.clock import time_left
from rules.wording import percent


@parts.cards(10)
def at_deaths_door(scene: Scene) -> Iterator[Card]:
    turn = scene.turn
    for ruling in turn.rows(Ruling):
        if ruling.kind == death.DEATH:
            yield Card(
                "At death’s door",
                ruling.title,
                ruling.detail,
                aside=time_left(turn),
                dice=unpack(ruling.dice),
                buttons=tuple(_answers(turn, ruling)),
                tone="danger",
            )


def _answers(turn: Turn, ruling: Ruling) -> Iterator[Button]:
    this, failed = {"ruling": ruling.number}, death.save_behind(turn, ruling)
    odds = percent(saves.for_ruling(turn, ruling).odds)
    yield tap("Dies", "rule_dead", this, key="a", tone="main")
    yield tap("Lives", "rule_alive", this, key="d")
    if failed and rolls.has_reroll(turn, turn.character(failed.character_id)):
        yield dialog("Daily reroll", "daily_reroll", {"failed": failed.number})
    yield tap("Reroll" if failed else "Roll a save", "reroll_death", this, key="e", hint=odds)
    yield dialog("Use my roll", "reroll_death", this, key="u")


@parts.cards(70)
def fallen(scene: Scene) -> Iterator[Card]:
    turn = scene.turn
    for row in turn.rows(Death):
        character = turn.character(row.character_id)
        if character.status == Status.DEAD and not row.mourned:
            move_on = tap("Move on", "mourn", {"character": character.number})
            yield Card(
                f"{character} is dead", buttons=(*remains.offers(turn, character), move_on), tone="slim"
            )
