"""What a party is in the middle of, such as a fight. A topic names its own with `@engaging`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaign.play.turn import Turn


@dataclass(frozen=True, slots=True, order=True)
class Engagement:
    name: str
    # Whether characters can split off, or move to another party, while it lasts.
    divisible: bool = False


Engaging = Callable[[Turn], Iterable[Engagement]]
_engagings: list[Engaging] = []


def engaging(function: Engaging) -> Engaging:
    _engagings.append(function)
    return function


def current(turn: Turn) -> list[Engagement]:
    """In order of name."""
    return sorted(engagement for each in _engagings for engagement in each(turn))
