"""Load: whatever is carried beyond full equipment slows its bearer and hampers physical rolls."""

from rules.adventurer import Adventurer, Load
from rules.book import Book, LoadKind, by_key
from rules.rolling import require_within

MAX_COUNT = 100


def load_of(kind: LoadKind, name: str = "", count: int = 1) -> Load:
    require_within(count, 1, MAX_COUNT, "The number carried")
    return Load((name or kind.name) + (f" ×{count}" if count > 1 else ""), kind.penalty * count)


def body_of(companion: str, book: Book) -> Load:
    """A fallen companion is one heavy thing."""
    heavy = by_key(book.load_kinds, "heavy")
    name = f"Carrying {companion}"
    return load_of(heavy, name) if heavy else Load(name)


def load_penalty(who: Adventurer) -> int:
    return sum(load.penalty for load in who.loads)
