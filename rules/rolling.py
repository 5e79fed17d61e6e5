"""Ways of rolling that many rules share. `given` is a real die's result, used instead of the roller."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules import dice
from rules.dice import Roll, Roller

T = TypeVar("T")


@dataclass(frozen=True)
class Pick(Generic[T]):
    row: T
    roll: Roll


def throw(formula: str, roller: Roller, given: int | None = None) -> Roll:
    return dice.roll(formula, roller) if given is None else dice.given(formula, given)


def padded(given: Sequence[int | None], count: int, formula: str) -> list[int | None]:
    """Real dice for the first of `count` rolls, and None for those left to the roller."""
    if len(given) > count:
        raise ValueError(f"That is {len(given)} results, but only {count} can be used.")
    # Checked before anything is rolled, since a climb that ends early never reaches its later dice.
    for result in given:
        if result is not None:
            dice.given(formula, result)
    return [*given, *[None] * (count - len(given))]


def pick(rows: Sequence[T], what: str, roller: Roller, given: int | None = None) -> Pick[T]:
    """One of several equally likely rows."""
    if not rows:
        raise ValueError(f"The rulebook has no {what}. Add some, or reset it to the standard.")
    roll = throw(f"1d{len(rows)}", roller, given)
    return Pick(rows[roll.total - 1], roll)


def require_within(value: int, low: int, high: int, what: str) -> None:
    if not low <= value <= high:
        raise ValueError(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
