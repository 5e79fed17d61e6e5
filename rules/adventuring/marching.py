"""Marching: the ranks, and how fast each character moves."""

from collections.abc import Sequence
from typing import TypeVar

from rules.book import Pace

T = TypeVar("T")


def ranks(order: Sequence[T], width: int) -> list[Sequence[T]]:
    return [order[start : start + width] for start in range(0, len(order), width)]


def move(rating: int, pace: Pace, changes: int, *, immobilized: bool = False) -> int:
    """`changes` adds up Swift, load and disease."""
    if immobilized:
        return 0
    if pace.fixed_move is not None:
        return pace.fixed_move
    return max(1, rating + pace.move_change + changes)
