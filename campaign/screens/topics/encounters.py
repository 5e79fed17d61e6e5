"""The wandering monster's card."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.models import Ruling
from campaign.play import clock
from campaign.play.buttons import Button, dialog, tap
from campaign.play.journal import unpack
from campaign.play.topics import fights
from campaign.play.topics.encounters import ENCOUNTER
from campaign.play.turn import Turn
from campaign.screens import parts
from campaign.screens.parts import Card, Scene
from campaign.screens.topics.clock import time_left


@parts.cards(20)
def encounter(scene: Scene) -> Iterator[Card]:
    turn = scene.turn
    for ruling in unanswered_first(turn):
        if ruling.kind == ENCOUNTER:
            seen = "The players know" if ruling.revealed else "Not revealed"
            yield Card(
                "Encounter" if ruling.accepted else "Wandering monster",
                ruling.title,
                ruling.detail,
                aside=seen if ruling.accepted else time_left(turn),
                note=ruling.note,
                dice=unpack(ruling.dice),
                buttons=keyed(turn, ruling, _answers(turn, ruling)),
                tone="danger",
            )


def _answers(turn: Turn, ruling: Ruling) -> Iterator[Button]:
    this = {"ruling": ruling.number}
    yield tap("Fight", "start_fight", this, key="f", tone="main")
    if ruling.accepted:
        yield dialog("Chase", "start_chase", this)
    else:
        yield tap("Accept", "accept", this, key="a")
        yield dismissal(turn, ruling)
        yield tap("Reroll", "reroll", this, key="e")
        yield dialog("Use my roll", "use_my_roll", this, key="u")
        yield dialog("Choose", "choose", this, key="m")
    if not ruling.revealed:
        yield tap("Reveal", "reveal", this, key="v")
    if ruling.accepted:
        yield tap("It is over", "end_encounter", this, key="k")


def unanswered_first(turn: Turn) -> list[Ruling]:
    return sorted(turn.rows(Ruling), key=lambda ruling: ruling.accepted)


def keyed(turn: Turn, ruling: Ruling, buttons: Iterator[Button]) -> tuple[Button, ...]:
    """A card in play yields its keys to one that awaits an answer, and in a fight F is for blows."""
    yields, fighting = ruling.accepted and turn.open_rulings, fights.with_rounds(turn)
    return tuple(
        replace(each, key="") if yields or (fighting and each.key == "f") else each for each in buttons
    )


def dismissal(turn: Turn, ruling: Ruling) -> Button:
    then = "" if not clock.waiting(turn) else " and rest on" if turn.party.resting else " and go on"
    return tap(f"Dismiss{then}", "dismiss", {"ruling": ruling.number}, key="d")


@parts.tools["Meet"](10)
def tools(scene: Scene) -> Iterator[Button]:
    yield dialog("Encounter", "choose")
