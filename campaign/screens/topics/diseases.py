"""Symptoms for everyone, and a disease's course for the GM."""

from collections.abc import Iterator

from campaign.models.health import Infection
from campaign.play.buttons import Button, dialog
from campaign.play.topics import diseases
from campaign.screens import parts
from campaign.screens.parts import Chip, Scene
from rules.adventuring import disease as rule
from rules.adventuring.gametime import span


@parts.chips(50)
def ill(scene: Scene) -> Iterator[tuple[int, Chip]]:
    turn = scene.turn
    # In order of onset, since the order of infection is a secret.
    for infection in sorted(turn.rows(Infection), key=lambda each: each.onset):
        id, edit = infection.character_id, dialog("Disease", "edit_disease", {"infection": infection.number})
        if not infection.showing:
            yield id, Chip(f"Incubating · {span(infection.onset - turn.now)}", button=edit)
            continue
        symptoms = ", ".join(each.name.lower() for each in rule.symptoms(diseases.effects_of(infection)))
        text = ": ".join(filter(None, [infection.name, symptoms])) or "ill"
        yield id, Chip(text[0].upper() + text[1:], "danger", public=True, button=edit)
        for minute in diseases.saves_to_come(turn, infection)[:1]:
            yield id, Chip(f"Death save in {span(minute - turn.now)}", button=edit)


@parts.tools["Party"](10)
def tools(scene: Scene) -> Iterator[Button]:
    yield dialog("Infect", "infect")
