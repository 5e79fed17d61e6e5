"""Game time: whole minutes since midnight before day 1, and how people write it."""

import re
import unicodedata
from fractions import Fraction

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY

_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), WEEK),
    **dict.fromkeys(("y", "year", "years"), YEAR),
}
_PART = re.compile(r"(\d+(?:\.\d+|,\d{1,2}(?!\d))?)\s*([a-z]*)\.?(?:\s|,(?!\d)|and)*")
_HOURS_AND_MINUTES = re.compile(r"(\d+):([0-5]\d)")
_LONGEST_TEXT = 60


def day_of(minute: int) -> int:
    return minute // DAY + 1


def time_of_day(minute: int) -> str:
    return f"{minute % DAY // HOUR:02}:{minute % HOUR:02}"


def stamp(minute: int) -> str:
    return f"Day {day_of(minute)} · {time_of_day(minute)}"


def when(minute: int, now: int) -> str:
    """The time, with its day unless that is today."""
    time = time_of_day(minute)
    return time if day_of(minute) == day_of(now) else f"day {day_of(minute)}, {time}"


def at(minute: int, now: int) -> str:
    """`when`, to end a sentence with."""
    day = "" if day_of(minute) == day_of(now) else f"on day {day_of(minute)} "
    return f"{day}at {time_of_day(minute)}"


def next_after(now: int, every: int, offset: int = 0) -> int:
    """The first minute later than now that lies `offset` past a multiple of `every`."""
    return now + every - (now - offset) % every


def span(minutes: int, *, exact: bool = False) -> str:
    """A length of time. Beyond a day the minutes are dropped, unless it must be exact."""
    days, hours, rest = minutes // DAY, minutes % DAY // HOUR, minutes % HOUR
    parts = [f"{days} day{'' if days == 1 else 's'}"] if days else []
    if hours:
        parts.append(f"{hours} h")
    if rest and (exact or not days):
        parts.append(f"{rest} min")
    return " ".join(parts) or "0 min"


def read_span(text: str) -> int:
    """Minutes from `90`, `1h30`, `1:30`, `1.5 hours` or `2 days`."""
    typed = unicodedata.normalize("NFKC", text).strip().lower().removeprefix("+").strip()
    if len(typed) > _LONGEST_TEXT:
        raise ValueError(f"A length of time has at most {_LONGEST_TEXT} characters.")
    if typed.startswith(("-", "−")):
        raise ValueError("A length of time cannot be negative.")
    minutes = _add_up(_HOURS_AND_MINUTES.sub(r"\1h\2m", typed))
    if minutes is None:
        raise ValueError(f"“{text}” is not a length of time. Try 90, 1h30 or 2 days.")
    if minutes.denominator != 1:
        raise ValueError(f"“{text}” is not a whole number of minutes.")
    if minutes > YEAR:
        raise ValueError("The limit is a year (365 days) at once.")
    return int(minutes)


def _add_up(typed: str) -> Fraction | None:
    total, read, previous = Fraction(), 0, 0
    while part := _PART.match(typed, read):
        # A bare number is minutes, but only alone or after hours: "2d6" is dice, not a time.
        unit = _UNITS.get(part[2]) if part[2] else 1 if previous in (0, HOUR) else None
        if unit is None:
            return None
        total += Fraction(part[1].replace(",", ".")) * unit
        read, previous = part.end(), unit
    return total if typed and read == len(typed) else None
