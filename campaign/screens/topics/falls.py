"""Climbs, jumps and falls, and the damage that a fall offers."""

from collections.abc import Iterator

from campaign.models.hazards import Fall
from campaign.play.buttons import Button, dialog, tap
from campaign.play.journal import unpack
from campaign.play.topics import falls, hits
from campaign.play.turn import Turn
from campaign.screens import parts
from campaign.screens.parts import Card, Scene
from rules.wording import count


@parts.tools["Hazard"](10)
def tools(scene: Scene) -> Iterator[Button]:
    for hazard in ("Climb", "Jump", "Fall", "Swim", "Exert"):
        yield dialog(hazard, hazard.lower())


@parts.cards(42)
def fallen(scene: Scene) -> Iterator[Card]:
    turn = scene.turn
    for fall in turn.rows(Fall):
        character = turn.character(fall.character_id)
        yield Card(
            f"{character} falls {fall.feet} feet",
            f"{fall.damage} damage",
            f"{fall.base} + {fall.bonus} for the height" if fall.bonus else "",
            aside=f"{count(hits.of(turn, character).left, 'hit point')} left",
            dice=unpack(fall.dice),
            buttons=tuple(_answers(turn, fall)),
            tone="danger",
        )


def _answers(turn: Turn, fall: Fall) -> Iterator[Button]:
    this = {"fall": fall.number, "damage": fall.damage}
    yield tap(f"Apply {fall.damage}", "apply_fall", this, key="a", tone="main")
    yield tap("No harm", "apply_fall", this | {"damage": 0}, key="d")
    yield dialog("Other amount…", "apply_fall", this)
    again = {"instead": fall.number, "character": turn.character(fall.character_id).number, "feet": fall.feet}
    situation = {"can_grab": fall.can_grab, "secret": fall.secret, "modifier": fall.modifier}
    yield dialog("Use my roll", "fall", again | {name: value for name, value in situation.items() if value})
    if falls.second_chance(turn, fall):
        yield dialog("Daily reroll", "reroll_fall", {"fall": fall.number})
