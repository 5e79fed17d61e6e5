"""Who carries what, and what lies on the ground."""

from collections.abc import Iterator

from campaign.models.health import Burden
from campaign.play.buttons import Button, dialog
from campaign.play.topics import loads
from campaign.screens import parts
from campaign.screens.parts import Card, Chip, Scene
from rules.modifiers import Modifier


def _handle(burden: Burden, label: str) -> Button:
    return dialog(label, "move_load", {"burden": burden.number})


@parts.chips(35)
def carried(scene: Scene) -> Iterator[tuple[int, Chip]]:
    for burden in scene.turn.rows(Burden):
        if burden.character_id:
            load = loads.as_load(burden)
            text = str(Modifier(load.name, -load.penalty)) if load.penalty else load.name
            yield burden.character_id, Chip(text, "danger", public=True, button=_handle(burden, text))


@parts.cards(91)
def on_the_ground(scene: Scene) -> Iterator[Card]:
    if lying := loads.lying_here(scene.turn):
        buttons = tuple(_handle(each, loads.as_load(each).name) for each in lying)
        yield Card("Dropped here", buttons=buttons, tone="slim")


@parts.tools["Party"](20)
def tools(scene: Scene) -> Iterator[Button]:
    yield dialog("Load", "take_load")
