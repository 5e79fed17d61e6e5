"""The six characteristics, and the five values derived from them."""

import re
from dataclasses import dataclass

from rules.book import Book
from rules.rolling import require_within

MAX_SCORE = 1000
_LABELS = ("STR", "SIZ", "CON", "DEX", "APP", "WILL")
_SKILL = re.compile(r"([+-]?\d{1,6})\s*(%?)")


@dataclass(frozen=True)
class Characteristics:
    """Any may be left blank."""

    strength: int | None = None
    size: int | None = None
    constitution: int | None = None
    dexterity: int | None = None
    appearance: int | None = None
    will: int | None = None


@dataclass(frozen=True)
class Derived:
    """Each is None when a characteristic that it needs is blank."""

    damage_bonus: int | None
    hit_points: int | None
    base_defense: int | None
    charisma: int | None
    magic_points: int | None


def derive(scores: Characteristics, book: Book) -> Derived:
    for label, score in zip(_LABELS, vars(scores).values(), strict=True):
        require_within(score or 0, 0, MAX_SCORE, label)
    numbers = book.numbers
    hit_points = _share(scores.size, scores.constitution, numbers.hit_point_divisor)
    smallness = None if scores.size is None else numbers.defense_size_base - scores.size
    return Derived(
        damage_bonus=_share(scores.strength, scores.size, numbers.damage_bonus_divisor),
        hit_points=None if hit_points is None else max(1, hit_points),
        base_defense=_share(scores.dexterity, smallness, numbers.defense_divisor),
        charisma=_share(scores.appearance, scores.will, 1),
        magic_points=scores.will,
    )


def maximum_hit_points(derived: Derived, book: Book, own: int | None = None) -> int:
    """The GM's own figure, or else the formula's, or else the rulebook's default."""
    return own or derived.hit_points or book.numbers.default_hit_points


def base_defense(derived: Derived, book: Book) -> int:
    return book.numbers.default_defense if derived.base_defense is None else derived.base_defense


def skill_from_percent(percent: int, book: Book) -> int:
    return nearest(percent, book.numbers.percent_per_point)


def read_skill(text: str, book: Book) -> int:
    """A skill typed as points, like 7, or as a percentage, like 35%."""
    match = _SKILL.fullmatch(text.strip().replace("−", "-"))
    if not match:
        raise ValueError("Type a skill as whole points, such as 7, or as a percentage, such as 35%.")
    points = skill_from_percent(int(match[1]), book) if match[2] else int(match[1])
    require_within(points, -MAX_SCORE, MAX_SCORE, "A skill")
    return points


def nearest(amount: int, divisor: int) -> int:
    """Halves go up, where round() would send them to the even number."""
    return (2 * amount + divisor) // (2 * divisor)


def _share(one: int | None, other: int | None, divisor: int) -> int | None:
    return None if one is None or other is None else nearest(one + other, divisor)
