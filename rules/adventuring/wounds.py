"""The Light Wound that a leaping attacker risks, hit or miss."""

from dataclasses import dataclass

from rules.adventurer import Condition, Scope
from rules.book import Book, LightWound
from rules.dice import Roll, Roller
from rules.rolling import Pick, pick, throw


@dataclass(frozen=True)
class Landing:
    roll: Roll
    wound: Pick[LightWound] | None


def land(book: Book, roller: Roller) -> Landing:
    roll = throw("1d100", roller)
    if roll.total > book.numbers.leap_wound_chance:
        return Landing(roll, None)
    return Landing(roll, pick(list(book.light_wounds.values()), "Light Wounds", roller))


def condition_of(wound: LightWound) -> Condition | None:
    """What the wound leaves for its `minutes`, beside any `damage`."""
    return Condition(wound.name, wound.modifier, Scope.PHYSICAL, wound.move_change) if wound.minutes else None
