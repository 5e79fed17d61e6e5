"""Dice formulas. One parser serves both rolls and exact odds, so that the two cannot disagree."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from types import MappingProxyType
from typing import Protocol

MAX_DICE = 100
MAX_SIDES = 10_000
MAX_LENGTH = 200
MAX_TOTAL = 1_000_000_000
MAX_ODDS_STEPS = 500_000
MAX_ODDS_TOTALS = 20_000

DASHES = "-‐‑‒–—―−﹘﹣－"
_SYMBOLS = str.maketrans(DASHES + "x×", "-" * len(DASHES) + "**")
_TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?(?:(?P<before>\d+) ?\* ?)?"
    r"(?:(?P<count>\d*) ?d ?(?P<sides>\d+|%)(?:k(?P<end>[hl]?)(?P<keep>\d*))?|(?P<number>\d+))"
    r"(?: ?\* ?(?P<after>\d+))?"
)


class Roller(Protocol):
    def __call__(self, sides: int, /) -> int:
        """Roll one die."""


class DiceError(ValueError):
    """A formula or a result that cannot be used, with the cause in plain words."""


@dataclass(frozen=True)
class Roll:
    formula: str
    faces: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class Pool:
    """Like dice thrown together. The best (or worst) `keep` are added up and multiplied by `times`."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    times: int = 1

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else ""
        times = f"*{abs(self.times)}" if abs(self.times) != 1 else ""
        return f"{'-' if self.times < 0 else '+'}{self.count}d{self.sides}{keep}{times}"

    @property
    def ends(self) -> tuple[int, int]:
        return self.keep * self.times, self.keep * self.times * self.sides

    def total(self, faces: tuple[int, ...]) -> int:
        return self.times * sum(sorted(faces, reverse=not self.lowest)[: self.keep])

    def ways(self) -> dict[int, int]:
        return self._ways_of_kept() if self.keep < self.count else self._ways_of_all()

    def _ways_of_all(self) -> dict[int, int]:
        _afford(self.count**2 * self.sides // 2)
        ways = [1]
        for _ in range(self.count):
            sums = [0] * self.sides + list(accumulate(ways + [0] * (self.sides - 1)))
            ways = [upto - before for before, upto in zip(sums, sums[self.sides :], strict=False)]
        return {total * self.times: count for total, count in enumerate(ways, self.count)}

    def _ways_of_kept(self) -> dict[int, int]:
        _afford(comb(self.count + self.sides - 1, self.count) * (self.count + 20))
        ways: Counter[int] = Counter()
        for faces in combinations_with_replacement(range(1, self.sides + 1), self.count):
            ways[self.total(faces)] += factorial(self.count) // prod(map(factorial, Counter(faces).values()))
        return ways


# Six-sided dice read as digits. With a count in front, 1d66 is one die of 66 sides.
_DIGIT_DICE = {
    "d66": (Pool(1, 6, 1, times=10), Pool(1, 6, 1)),
    "d666": (Pool(1, 6, 1, times=100), Pool(1, 6, 1, times=10), Pool(1, 6, 1)),
}


@dataclass(frozen=True)
class Formula:
    pools: tuple[Pool, ...]
    bonus: int = 0

    def __str__(self) -> str:
        named = (name for name, pools in _DIGIT_DICE.items() if pools == self.pools)
        dice = next(named, "".join(map(str, self.pools)))
        return (dice + (f"{self.bonus:+}" if self.bonus or not dice else "")).removeprefix("+")

    @property
    def low(self) -> int:
        return self.bonus + sum(min(pool.ends) for pool in self.pools)

    @property
    def high(self) -> int:
        return self.bonus + sum(max(pool.ends) for pool in self.pools)

    def roll(self, roller: Roller) -> Roll:
        throws = [tuple(roller(pool.sides) for _ in range(pool.count)) for pool in self.pools]
        total = self.bonus + sum(map(Pool.total, self.pools, throws))
        return Roll(str(self), sum(throws, ()), total)


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Read a formula as a GM writes it: `2D4 + 3`, `d%`, `3d6x10`, `d66`, `4d6kh3` or a plain number."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A dice formula can have at most {MAX_LENGTH} characters.")
    pools: list[Pool] = []
    bonus = 0
    for term in _terms(text):
        times = int(term["sign"] + (term["before"] or "1")) * int(term["after"] or 1)
        bonus += int(term["number"] or 0) * times
        pools += [replace(pool, times=pool.times * times) for pool in _pools(term) if times]
    formula = Formula(tuple(pools), bonus)
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise DiceError(f"A formula can roll at most {MAX_DICE} dice.")
    if max(-formula.low, formula.high) > MAX_TOTAL:
        raise DiceError(f"A formula can total at most {MAX_TOTAL:,}.")
    if len(str(formula)) > MAX_LENGTH:
        raise DiceError(f"A dice formula can have at most {MAX_LENGTH} characters when written in full.")
    return formula


def _terms(text: str) -> list[re.Match[str]]:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS).split())
    if not plain:
        raise DiceError("Type some dice, such as 1d20 or 2d6+1.")
    terms = list(_TERM.finditer(plain))
    if "".join(term[0] for term in terms) != plain or not all(term["sign"] for term in terms[1:]):
        raise DiceError(f"“{' '.join(text.split())}” is not a dice formula. Try 1d20, 2d6+1, d% or 3d6x10.")
    return terms


def _pools(term: re.Match[str]) -> tuple[Pool, ...]:
    if term["number"]:
        return ()
    if not term["count"] and term["keep"] is None and f"d{term['sides']}" in _DIGIT_DICE:
        return _DIGIT_DICE[f"d{term['sides']}"]
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] in ("%", "00") else int(term["sides"])
    keep = count if term["keep"] is None else int(term["keep"] or 1)
    if sides > MAX_SIDES:
        raise DiceError(f"A die can have at most {MAX_SIDES:,} sides, and a formula {MAX_DICE} dice.")
    if keep > count:
        raise DiceError(f"You cannot keep {keep} dice out of {count}.")
    return (Pool(count, sides, keep, term["end"] == "l" and keep < count),) if keep and sides else ()


def roll(text: str, roller: Roller) -> Roll:
    return parse(text).roll(roller)


def given(text: str, total: int) -> Roll:
    """The result of real dice, typed by the GM. It has no faces."""
    formula = parse(text)
    span = f"{formula} gives {formula.low} to {formula.high}"
    if not formula.low <= total <= formula.high:
        raise DiceError(f"{span}, so it cannot give {total}.")
    if total not in totals(text):
        raise DiceError(f"{span}, but never {total}.")
    return Roll(str(formula), (), total)


def totals(text: str) -> Sequence[int]:
    """Every total that the dice can give, lowest first. Only multiplied dice skip any."""
    formula = parse(text)
    if any(abs(pool.times) > 1 for pool in formula.pools):
        return list(ways(text))
    return range(formula.low, formula.high + 1)


@lru_cache(maxsize=32)
def ways(text: str) -> Mapping[int, int]:
    """How many of the equally likely throws give each total, lowest total first."""
    formula = parse(text)
    so_far = {formula.bonus: 1}
    steps = 0
    for pool in formula.pools:
        added = pool.ways()
        steps += len(so_far) * len(added)
        _afford(steps)
        combined: Counter[int] = Counter()
        for total, count in so_far.items():
            for more, times in added.items():
                combined[total + more] += count * times
        _afford(len(combined), MAX_ODDS_TOTALS)
        so_far = combined
    return MappingProxyType(dict(sorted(so_far.items())))


def _afford(cost: int, limit: int = MAX_ODDS_STEPS) -> None:
    if cost > limit:
        raise DiceError(
            "These dice have too many outcomes to work out exact odds. Use fewer or smaller dice."
        )


def distribution(text: str) -> dict[int, Fraction]:
    counts = ways(text)
    throws = sum(counts.values())
    return {total: Fraction(count, throws) for total, count in counts.items()}


def mean(text: str) -> Fraction:
    formula = parse(text)
    if all(pool.keep == pool.count for pool in formula.pools):
        return Fraction(formula.low + formula.high, 2)
    return sum((total * chance for total, chance in distribution(text).items()), Fraction())
