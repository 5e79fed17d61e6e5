"""The odds of a chase.

Every pursuer rolls against the same die of the runaway's, so their fates are linked and their separate
odds cannot be multiplied. A small field is solved exactly, as a Markov chain. The chain grows
exponentially, so a large field is averaged over a fixed, evenly mixed run of the runaway's rolls.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import comb, lcm, prod
from random import Random

MAX_EXACT_PURSUERS = 6
MAX_EXACT_STATES = 84  # six pursuers who are alike; three who all differ have 64
FACES = range(1, 21)

Pursuer = tuple[int, int]  # the edge in bonus over the runaway, and the streak
Field = tuple[Pursuer, ...]  # sorted, so that pursuers who are alike share states


@dataclass(frozen=True)
class Limits:
    catch: int
    escape: int

    @property
    def streaks(self) -> range:
        """Those of a pursuer who is still running."""
        return range(1 - self.escape, self.catch)


@dataclass(frozen=True)
class CaptureChance:
    chance: Fraction
    exact: bool


def next_streak(streak: int, margin: int) -> int:
    if margin > 0:
        return max(streak, 0) + 1
    return min(streak, 0) - 1 if margin < 0 else 0


def capture_chance(pursuers: Iterable[Pursuer], limits: Limits) -> CaptureChance:
    # Past 20 a larger edge changes nothing.
    field = tuple(sorted((max(-20, min(20, edge)), run) for edge, run in pursuers if run > -limits.escape))
    if any(streak >= limits.catch for _, streak in field):
        return CaptureChance(Fraction(1), exact=True)
    alike = Counter(edge for edge, _ in field).values()
    states = prod(comb(count + len(limits.streaks), count) for count in alike)
    if len(field) <= MAX_EXACT_PURSUERS and states <= MAX_EXACT_STATES:
        return CaptureChance(1 - exact_escape(field, limits), exact=True)
    # An estimate never claims certainty.
    thousandths = max(1, min(999, round(estimated_escape(field, limits) * 1000)))
    return CaptureChance(1 - Fraction(thousandths, 1000), exact=False)


def exact_escape(field: Field, limits: Limits) -> Fraction:
    return _escapes(tuple(edge for edge, _ in field), limits)[field] if field else Fraction(1)


@lru_cache(maxsize=4096)
def estimated_escape(field: Field, limits: Limits) -> float:
    """Once the runaway's rolls are fixed, the pursuers are independent."""
    columns = [_escapes_along_run(edge, limits)[streak] for edge, streak in field]
    return float(sum(map(prod, zip(*columns, strict=True)))) / len(_mixed_run())


@cache
def _steps(pursuer: Pursuer, face: int, limits: Limits) -> tuple[tuple[int, int], ...]:
    """Each streak short of a catch, with how many of the pursuer's faces lead to it."""
    edge, streak = pursuer
    ways = Counter(next_streak(streak, own + edge - face) for own in FACES)
    return tuple((after, count) for after, count in ways.items() if after < limits.catch)


def _next_fields(field: Field, limits: Limits) -> Counter[Field]:
    """The ways for a round to end with no catch, leaving out those who drop behind."""
    ways: Counter[Field] = Counter()
    for face in FACES:
        partial = Counter[Field]({(): 1})
        for pursuer in field:
            grown: Counter[Field] = Counter()
            for (others, count), (streak, more) in product(partial.items(), _steps(pursuer, face, limits)):
                after = others if streak <= -limits.escape else tuple(sorted((*others, (pursuer[0], streak))))
                grown[after] += count * more
            partial = grown
        ways.update(partial)
    return ways


@lru_cache(maxsize=512)
def _escapes(edges: tuple[int, ...], limits: Limits) -> dict[Field, Fraction]:
    """The chance of escape from every set of streaks that these pursuers can have."""
    streaks = product(limits.streaks, repeat=len(edges))
    fields = sorted({tuple(sorted(zip(edges, each, strict=True))) for each in streaks})
    throws = len(FACES) ** (len(edges) + 1)
    matrix, constants = [], []
    for field in fields:
        ways = _next_fields(field, limits)
        matrix.append([throws * (other == field) - ways[other] for other in fields])
        thinned = (
            count * exact_escape(rest, limits) for rest, count in ways.items() if len(rest) < len(field)
        )
        constants.append(sum(thinned, Fraction()))
    return dict(zip(fields, _solve(matrix, constants), strict=True))


def _solve(matrix: list[list[int]], constants: list[Fraction]) -> list[Fraction]:
    """Gauss-Jordan elimination in whole numbers (Bareiss). Every chase ends, so no pivot is zero."""
    scale = lcm(*(constant.denominator for constant in constants))
    rows = [[*row, int(constant * scale)] for row, constant in zip(matrix, constants, strict=True)]
    previous = 1
    for column in range(len(rows)):
        pivot_row = rows[column]
        pivot = pivot_row[column]
        for index, row in enumerate(rows):
            if index != column:
                pairs = zip(row, pivot_row, strict=True)
                rows[index] = [(own * pivot - row[column] * other) // previous for own, other in pairs]
        previous = pivot
    return [Fraction(row[-1], previous * scale) for row in rows]


@lru_cache(maxsize=64)
def _escapes_along_run(edge: int, limits: Limits) -> dict[int, Sequence[float]]:
    """For each streak, one pursuer's chance of dropping out when starting at each point of the run."""
    steps = {face: [_steps((edge, streak), face, limits) for streak in limits.streaks] for face in FACES}
    chances = dict.fromkeys((-limits.escape, *limits.streaks), 1.0)
    columns = {streak: array("d") for streak in limits.streaks}
    run = _mixed_run()
    # The run is a loop. Going over its end first makes the guess that starts the recurrence irrelevant.
    for face in run[-200:] + run:
        before = [sum([chances[after] * ways for after, ways in step]) / len(FACES) for step in steps[face]]
        for streak, chance in zip(limits.streaks, before, strict=True):
            chances[streak] = chance
            columns[streak].append(chance)
    return {streak: column[-len(run) :] for streak, column in columns.items()}


@cache
def _mixed_run() -> list[int]:
    """A loop of d20 rolls that holds every sequence of three exactly once: a de Bruijn sequence."""
    shuffler = Random(0)
    unused = {pair: shuffler.sample(FACES, len(FACES)) for pair in product(FACES, repeat=2)}
    path, run = [(1, 1)], []
    while path:
        if unused[path[-1]]:
            path.append((path[-1][1], unused[path[-1]].pop()))
        else:
            run.append(path.pop()[1])
    return run[1:]
