"""What a settlement offers, and who is away."""

from collections.abc import Iterator

from campaign.models import Character, Status
from campaign.play.buttons import dialog, tap
from campaign.screens import parts
from campaign.screens.parts import Card, Scene

_STAYS = {"Skip a day": 1, "3 days": 3, "1 week": 7, "4 weeks": 28}


@parts.cards(80)
def in_town(scene: Scene) -> Iterator[Card]:
    turn = scene.turn
    if turn.place.settlement and scene.members and not turn.open_rulings:
        stays = (tap(label, "skip_days", {"days": days}) for label, days in _STAYS.items())
        errands = (
            dialog("Days…", "skip_days"),
            tap("Fill packs", "fill_packs"),
            dialog("Outfit…", "plan_expedition"),
            dialog("Hire…", "hire"),
        )
        yield Card("Downtime", aside="Board and light are provided", buttons=(*stays, *errands))


@parts.cards(95)
def absent(scene: Scene) -> Iterator[Card]:
    if away := [each for each in scene.turn.rows(Character) if each.status == Status.ABSENT]:
        buttons = (tap(f"{each} is back", "restore_character", {"character": each.number}) for each in away)
        yield Card("Absent", buttons=tuple(buttons), tone="slim")
