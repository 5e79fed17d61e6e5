"""What a check brings, as a ruling for the GM."""

from campaign.models import Ruling
from campaign.play.journal import Dice, pack, shown
from campaign.play.topics import rests
from campaign.play.turn import Turn
from rules.adventuring import wandering as rule
from rules.book import Monster

ENCOUNTER = "encounter"


def roll_up(turn: Turn, *cause: Dice, threat: int | None = None, count: int | None = None) -> None:
    grade_roll = turn.roll(turn.book.numbers.threat_dice, "threat", threat)
    grade = rule.threat_for(turn.book, grade_roll.total)
    dice = [*cause, shown(grade_roll, "threat")]
    if monsters := rule.monsters_of(turn.book, grade):
        pick = turn.roll(f"1d{len(monsters)}", "monster")
        meet(turn, monsters[pick.total - 1], *dice, shown(pick, "monster"), count=count)
    else:
        open_ruling(turn, Ruling(title="Something", detail=grade.name, count=count or 1), *dice)


def meet(turn: Turn, monster: Monster, *dice: Dice, count: int | None = None) -> None:
    if count is None:
        number = turn.roll(monster.number, "number appearing")
        count = max(1, number.total)
        dice += (shown(number, "appear"),) if number.faces else ()
    ruling = Ruling(
        title=rule.band(monster, count),
        detail=turn.book.threats[monster.threat_id].name,
        note=monster.note,
        subject=monster.name,
        count=count,
    )
    open_ruling(turn, ruling, *dice)


def open_ruling(turn: Turn, ruling: Ruling, *dice: Dice) -> None:
    close_accepted(turn)
    ruling.kind, ruling.minute, ruling.dice = ruling.kind or ENCOUNTER, turn.now, pack(dice)
    turn.add(ruling)
    grade = f" ({ruling.detail.lower()})" if ruling.detail else ""
    turn.log(f"Encounter: {ruling.title}{grade}", *dice, kind=ENCOUNTER)


def accept(turn: Turn, ruling: Ruling) -> None:
    """The encounter is played: the clock pauses and any rest is broken off."""
    ruling.accepted, turn.party.running = True, False
    rests.break_off(turn)


def close_accepted(turn: Turn) -> None:
    for ruling in turn.rows(Ruling):
        if ruling.accepted:
            turn.world.remove(ruling)
