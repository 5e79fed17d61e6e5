"""Recurring NPCs: which kind turns up, and a name for a new one."""

from collections.abc import Iterable
from itertools import count

from rules.book import Book, NpcKind
from rules.dice import Roller
from rules.rolling import Pick, pick

_MOST_NAMES_MIXED = 100


def roll_kind(book: Book, roller: Roller, given: int | None = None) -> Pick[NpcKind]:
    return pick(list(book.npc_kinds.values()), "kinds of NPC", roller, given)


def suggest_name(book: Book, roller: Roller, taken: Iterable[str] = ()) -> str:
    """A name that nobody has yet: one from the list, then a mix of two, then a numbered stranger."""
    used = {name.casefold() for name in taken}
    listed = [row.name for row in book.npc_names.values()]
    parts = [name.split() for name in listed[:_MOST_NAMES_MIXED] if " " in name.strip()]
    mixed = (f"{first[0]} {last[-1]}" for first in parts for last in parts)
    for names in (listed, mixed):
        if free := [name for name in names if name.casefold() not in used]:
            return free[roller(len(free)) - 1]
    return next(name for number in count(1) if (name := f"Stranger {number}").casefold() not in used)
