"""Small pieces of English that the journal and the screens share."""

from collections.abc import Iterable
from fractions import Fraction


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[object]) -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} and {last}" if most else last


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: Fraction) -> str:
    """To a tenth of a point. Only what is certain reads 0% or 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "under 0.1%"
    if Fraction(999, 1000) < chance < 1:
        return "over 99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"
