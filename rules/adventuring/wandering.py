"""Wandering monsters: when a check is made, and what comes."""

from collections.abc import Sequence
from fractions import Fraction

from rules.book import Book, Monster, Numbers, Pace, Threat

CHECK_DICE = "1d100"


def comes(roll: int, chance: int) -> bool:
    return roll <= chance


def attention(
    numbers: Numbers, pace: Pace | None, *, armored: Sequence[str], lights: int, loud: bool
) -> list[str]:
    """Why the party draws a further check between the regular ones. A resting party has no pace."""
    if not numbers.attention_checks:
        return []
    reasons = []
    if pace and pace.exertion:
        reasons.append(f"{pace.name} pace")
    if pace and pace.armor_noise and armored:
        reasons.append(f"{armored[0]}’s heavy armor" if len(armored) == 1 else "heavy armor")
    if lights >= numbers.attention_lights:
        reasons.append(f"{lights} lights")
    if loud:
        reasons.append("loud")
    return reasons


def halfway(numbers: Numbers) -> int:
    return numbers.check_minutes // 2


def checks_during(numbers: Numbers, start: int, minutes: int, drawing_attention_for: int = 0) -> int:
    def falling_within(length: int, offset: int) -> int:
        return (start + length - offset) // numbers.check_minutes - (start - offset) // numbers.check_minutes

    return falling_within(minutes, 0) + falling_within(min(minutes, drawing_attention_for), halfway(numbers))


def quiet_odds(chance: int, checks: int) -> Fraction:
    return Fraction(100 - chance, 100) ** checks


def threat_for(book: Book, roll: int) -> Threat:
    return next(threat for threat in book.threats.values() if threat.low <= roll <= threat.high)


def monsters_of(book: Book, threat: Threat) -> list[Monster]:
    return [monster for monster in book.monsters.values() if monster.threat_id == threat.id]


def band(monster: Monster, count: int) -> str:
    return f"{count} {monster.name if count == 1 else monster.plural or monster.name}"
