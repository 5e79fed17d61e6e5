"""Climbing: a check for each stretch, and a fall from the top of the stretch that is failed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from rules import checks
from rules.adventurer import Adventurer, Skill
from rules.adventuring.falling import MAX_FEET
from rules.book import Book, ClimbAid, ClimbSurface
from rules.checks import Check, Outcome
from rules.dice import Roller
from rules.modifiers import Modifier, require_able, share_of_move, skill_task
from rules.rolling import padded, require_within


@dataclass(frozen=True)
class ClimbOutcome:
    outcomes: tuple[Outcome, ...]
    fell_from: int | None  # feet


@dataclass(frozen=True)
class Climb:
    check: Check
    tops: tuple[int, ...]  # the height at the top of each stretch, in the order climbed

    @property
    def odds(self) -> Fraction:
        """Of the whole climb."""
        return self.check.odds ** len(self.tops)

    def roll(self, roller: Roller, given: Sequence[int | None] = ()) -> ClimbOutcome:
        outcomes = []
        for top, die in zip(self.tops, padded(given, len(self.tops), "1d20"), strict=True):
            outcomes.append(self.check.roll(roller, die))
            if not outcomes[-1].success:
                return ClimbOutcome(tuple(outcomes), top)
        return ClimbOutcome(tuple(outcomes), None)


def climb(
    who: Adventurer,
    feet: int,
    book: Book,
    aids: Iterable[ClimbAid] = (),
    surfaces: Iterable[ClimbSurface] = (),
    target: int | None = None,
    down: bool = False,
    extra: Iterable[Modifier] = (),
) -> Climb:
    require_able(who, "climb")
    require_within(feet, 1, MAX_FEET, "The height in feet")
    stretch = book.numbers.climb_stretch_feet
    tops = tuple(range(feet, 0, -stretch)) if down else (*range(stretch, feet, stretch), feet)
    modifiers = (*aid_modifiers(aids), *surface_modifiers(surfaces), *extra)
    return Climb(checks.check(who, skill_task(Skill.CLIMB), book, target, modifiers), tops)


def aid_modifiers(aids: Iterable[ClimbAid]) -> list[Modifier]:
    best = {aid.group or aid.id: aid for aid in sorted(aids, key=lambda aid: aid.modifier)}
    return [Modifier(aid.name, aid.modifier) for aid in best.values()]


def surface_modifiers(surfaces: Iterable[ClimbSurface]) -> list[Modifier]:
    chosen = dict.fromkeys(surfaces)
    for one, other in combinations(chosen, 2):
        if one.group and one.group == other.group:
            raise ValueError(f"A surface cannot be both “{one.name}” and “{other.name}”. Choose one.")
    return [Modifier(surface.name, surface.modifier) for surface in chosen]


def climbing_move(move: int, book: Book) -> int:
    return share_of_move(move, book.numbers.climb_move_percent)
