"""The one way that game time passes: jump to the next thing due, resolve it, repeat.

A topic joins in with three decorators: `timer` says what is due, `passing` uses up the minutes
between events, and `settling` draws conclusions after each event and each action.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum, auto

from campaign.models import MinuteField, Row
from campaign.play import columns
from campaign.play.turn import Turn


class Order(IntEnum):
    """Things due in the same minute are all resolved, in this order."""

    CHECK = auto()
    LIGHT = auto()
    CONDITION = auto()
    DISEASE = auto()
    FATIGUE = auto()
    HAZARD = auto()
    MEAL = auto()
    REST = auto()


@dataclass(frozen=True, slots=True)
class Due:
    minute: int
    order: Order
    resolve: Callable[[], object]
    # For the timeline: no label is a small mark, and `every` repeats it.
    label: str = ""
    tone: str = ""
    every: int = 0


Timer = Callable[[Turn], Iterable[Due]]
Passing = Callable[[Turn, int], None]
Settling = Callable[[Turn], None]

_timers: list[Timer] = []
_passings: list[Passing] = []
_settlings: list[Settling] = []
_MOST_ROUNDS_IN_A_MINUTE = 100


def timer(function: Timer) -> Timer:
    """What it yields is stale once resolved: a repeating timer names a minute later than now."""
    _timers.append(function)
    return function


def passing(function: Passing) -> Passing:
    _passings.append(function)
    return function


def settling(function: Settling) -> Settling:
    """It must change nothing when called twice."""
    _settlings.append(function)
    return function


def upcoming(turn: Turn) -> list[Due]:
    return sorted((due for each in _timers for due in each(turn)), key=lambda due: (due.minute, due.order))


def settle(turn: Turn) -> None:
    for each in _settlings:
        each(turn)


def advance(turn: Turn, minutes: int) -> int:
    """Play out the minutes until the GM is needed, and return those left over."""
    end, rounds = turn.now + minutes, 0
    while not turn.halted:
        dues = upcoming(turn)
        if not dues or dues[0].minute > end:
            _elapse(turn, end - turn.now)
            break
        rounds = rounds + 1 if dues[0].minute <= turn.now else 0
        if rounds > _MOST_ROUNDS_IN_A_MINUTE:
            raise RuntimeError(f"A timer stays due after it is resolved: {dues[0]}")
        _elapse(turn, dues[0].minute - turn.now)
        for due in dues:
            if due.minute <= turn.now:
                due.resolve()
        settle(turn)
    return end - turn.now


def pass_time(turn: Turn, minutes: int) -> None:
    """Advance, and keep what could not be played as unspent time."""
    left = advance(turn, minutes)
    turn.party.set_aside = min(turn.party.set_aside, turn.party.unspent)
    turn.party.unspent += left


def waiting(turn: Turn) -> int:
    """The unspent minutes that the open ruling is holding up."""
    return max(0, turn.party.unspent - turn.party.set_aside)


def spend_unspent(turn: Turn, *, all_of_it: bool = False) -> None:
    minutes = turn.party.unspent if all_of_it else waiting(turn)
    turn.party.unspent -= minutes
    pass_time(turn, minutes)


@settling
def _set_aside(turn: Turn) -> None:
    party = turn.party
    if party.set_aside != party.unspent and not turn.open_rulings:
        party.set_aside = party.unspent


def shift(row: Row, minutes: int) -> None:
    """Move a row's moments along with its clock, so that its timers have as long to run as before."""
    for name in columns.names(type(row), MinuteField):
        if getattr(row, name) is not None:
            setattr(row, name, getattr(row, name) + minutes)


def _elapse(turn: Turn, minutes: int) -> None:
    if minutes > 0:
        for each in _passings:
            each(turn, minutes)
        turn.party.minute += minutes
        turn.party.dice_drawn = {}
