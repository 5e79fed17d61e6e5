"""Fatigue: exertion earns one penalty after another, and in the end a character may pass out."""

from dataclasses import dataclass, replace

from rules import checks
from rules.adventurer import Adventurer
from rules.book import Book, Save
from rules.checks import Check
from rules.dice import Roll, Roller
from rules.modifiers import effective_toughness
from rules.rolling import throw


@dataclass(frozen=True)
class Span:
    roll: Roll
    minutes: int


def endurance(who: Adventurer, book: Book, roller: Roller) -> Span:
    """The minutes of exertion from the character's present level of fatigue to the next."""
    formula = book.numbers.fatigue_next_dice if who.fatigue else book.numbers.fatigue_first_dice
    roll = throw(formula, roller)
    return Span(roll, max(1, roll.total + effective_toughness(who)))


def next_save(who: Adventurer, book: Book) -> Check | None:
    """The save that the next level of fatigue will call for, counting its own penalty."""
    tired = replace(who, fatigue=who.fatigue + 1)
    if tired.fatigue < book.numbers.fatigue_save_from:
        return None
    return checks.save(tired, Save.PASSING_OUT, book)


def time_out_cold(book: Book, roller: Roller) -> Span:
    roll = throw(book.numbers.pass_out_hours_dice, roller)
    return Span(roll, roll.total * 60)
