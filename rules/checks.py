"""Checks and saves: d20 + modifiers against a target. A natural 1 fails and a natural 20 succeeds."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from rules.adventurer import Adventurer
from rules.book import Book, Race, Save
from rules.dice import Roll, Roller
from rules.modifiers import Modifier, Task, gather, is_lost_in_the_dark, is_senseless, save_task, total
from rules.rolling import throw


@dataclass(frozen=True)
class Check:
    """A check or a save, ready to roll."""

    modifiers: tuple[Modifier, ...]
    target: int
    save: Save | None = None

    @property
    def bonus(self) -> int:
        return total(self.modifiers)

    @property
    def needs(self) -> int:
        """The lowest face that succeeds."""
        return _lowest_face(self.bonus, self.target)

    @property
    def odds(self) -> Fraction:
        return success_odds(self.bonus, self.target)

    def roll(self, roller: Roller, given: int | None = None) -> "Outcome":
        return Outcome(self, throw("1d20", roller, given))


@dataclass(frozen=True)
class Outcome:
    check: Check
    roll: Roll

    @property
    def total(self) -> int:
        return self.roll.total + self.check.bonus

    @property
    def success(self) -> bool:
        return self.roll.total >= self.check.needs

    @property
    def working(self) -> str:
        """What follows the die: `Search +3, Sick −1: 14 against 15`."""
        overruled = self.success != (self.total >= self.check.target)
        natural = f" (natural {self.roll.total})" if overruled else ""
        reasons = ", ".join(map(str, self.check.modifiers))
        return f"{f'{reasons}: {self.total} ' if reasons else ''}against {self.check.target}{natural}"

    def __str__(self) -> str:
        joint = ", " if self.check.modifiers else f": {self.total} "
        return f"d20 {self.roll.total}{joint}{self.working}"


def success_odds(modifier: int, target: int) -> Fraction:
    return Fraction(21 - _lowest_face(modifier, target), 20)


def check(
    who: Adventurer, task: Task, book: Book, target: int | None = None, extra: Iterable[Modifier] = ()
) -> Check:
    """Without a target, a save needs the rulebook's usual total and a check has the usual difficulty."""
    usual = book.numbers.save_target if task.save else book.numbers.default_target
    return Check(gather(who, task, book, extra), usual if target is None else target, task.save)


def save(
    who: Adventurer, against: Save, book: Book, target: int | None = None, extra: Iterable[Modifier] = ()
) -> Check:
    return check(who, save_task(against), book, target, extra)


def may_panic(who: Adventurer) -> bool:
    """Whether to offer a save against panic."""
    return is_lost_in_the_dark(who) and not who.confused and not is_senseless(who)


def has_reroll(race: Race | None, used_today: bool) -> bool:
    return bool(race and race.daily_reroll) and not used_today


def odds_with_reroll(check: Check) -> Fraction:
    return any_succeeds([check, check])


def all_succeed(checks: Iterable[Check]) -> Fraction:
    return prod((check.odds for check in checks), start=Fraction(1))


def any_succeeds(checks: Iterable[Check]) -> Fraction:
    return 1 - prod((1 - check.odds for check in checks), start=Fraction(1))


def _lowest_face(modifier: int, target: int) -> int:
    return min(20, max(2, target - modifier))
