"""What Force asks of a character, and the items that have turned."""

from collections.abc import Iterator

from campaign.models.fighters import Fighter, ForceItem
from campaign.play.buttons import Button, dialog
from campaign.play.topics import force
from campaign.screens import parts
from campaign.screens.parts import Chip, Scene
from rules.wording import signed


@parts.chips(70)
def levels_and_items(scene: Scene) -> Iterator[tuple[int, Chip]]:
    turn = scene.turn
    for fighter in turn.rows(Fighter):
        if fighter.force or fighter.will_owed:
            this = {"character": turn.character(fighter.character_id).number}
            owed = f" · {fighter.will_owed} WIL to spend" if fighter.will_owed else ""
            opens = dialog("", "edit_force", this)
            yield (
                fighter.character_id,
                Chip(f"Force {fighter.force}{owed}", "flame" if owed else "", True, opens),
            )
    for item in turn.rows(ForceItem):
        if item.in_use and (bonus := force.bonus_of(turn, item)).value < 0:
            this = {"character": turn.character(item.character_id).number, "item": item.number}
            turned = f"{item}: {item.skill} {signed(bonus.value)}"
            yield item.character_id, Chip(turned, "danger", True, dialog("", "edit_item", this))


@parts.tools["Party"](30)
def tools(scene: Scene) -> Iterator[Button]:
    yield dialog("Force", "award")
