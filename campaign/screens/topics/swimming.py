"""Who is under water, and how much breath they have."""

from collections.abc import Iterator

from campaign.models.hazards import Dive
from campaign.play.buttons import dialog, tap
from campaign.play.topics import diving
from campaign.play.turn import Turn
from campaign.screens import parts
from campaign.screens.parts import Card, Chip, Scene
from rules.adventuring.gametime import span
from rules.wording import percent


@parts.chips(15)
def breath(scene: Scene) -> Iterator[tuple[int, Chip]]:
    turn = scene.turn
    for dive in diving.divers(turn):
        left = diving.breath_ends(turn, dive) - turn.now
        text = f"Under water · breath for {span(left)}" if left > 0 else "Under water · out of breath"
        yield dive.character_id, Chip(text, "flame" if left > 0 else "danger", public=not dive.secret)


@parts.cards(44)
def under_water(scene: Scene) -> Iterator[Card]:
    turn = scene.turn
    if not (dives := diving.divers(turn)):
        return
    saving = any(diving.save_at(turn, dive, turn.now + 1) for dive in dives)
    buttons = [tap("Next minute", "stay_under", key="a", tone="main")]
    buttons += [dialog("Use my roll", "stay_under")] if saving else []
    for dive in dives if len(dives) > 1 else ():
        buttons.append(tap(f"{turn.character(dive.character_id)} up", "surface", {"dive": dive.number}))
    buttons.append(tap("All come up" if len(dives) > 1 else "Come up", "surface", key="d"))
    yield Card(
        "Under water",
        detail=" ".join(_outlook(turn, dive) for dive in dives),
        aside=f"{span(turn.now - min(dive.since for dive in dives))} so far",
        buttons=tuple(buttons),
        tone="danger" if saving else "notice",
    )


def _outlook(turn: Turn, dive: Dive) -> str:
    character = turn.character(dive.character_id)
    if save := diving.save_at(turn, dive, turn.now + 1):
        return f"{character} saves next minute: {percent(save.odds)}."
    return f"{character} has breath for {span(diving.breath_ends(turn, dive) - turn.now)}."
