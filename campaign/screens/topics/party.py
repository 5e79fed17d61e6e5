"""What every character has: a Move, a pack and armor."""

from collections.abc import Iterator

from campaign.play.buttons import Button, dialog
from campaign.screens import parts
from campaign.screens.parts import Chip, Column, Scene, Stat
from rules.wording import count


@parts.columns(20)
def move(scene: Scene) -> Iterator[Column]:
    stats = {id: Stat(str(m.value), "" if m.value else "danger", m.reasons) for id, m in scene.moves.items()}
    yield Column("Move", stats)


@parts.columns(40)
def rations(scene: Scene) -> Iterator[Column]:
    yield Column(
        "Rations",
        {
            each.id: Stat(
                str(each.rations),
                "" if each.rations else "danger",
                button=dialog(f"Give from {each}’s pack", "give", {"character": each.number}),
            )
            for each in scene.members
        },
    )


@parts.chips(30)
def hunger_and_armor(scene: Scene) -> Iterator[tuple[int, Chip]]:
    for each in scene.members:
        if each.days_hungry:
            yield each.id, Chip(f"Hungry · {count(each.days_hungry, 'day')}", "danger", public=True)
        if each.heavy_armor:
            yield each.id, Chip("Heavy armor", public=True)


@parts.tools["Log"](10)
def tools(scene: Scene) -> Iterator[Button]:
    yield dialog("Roll dice", "roll_dice", key="x")
    yield dialog("Note", "note", key="j")
