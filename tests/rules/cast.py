"""The standard book, people to try it on, and dice that roll what a test says."""

from dataclasses import replace

from rules.adventurer import Adventurer
from rules.book import by_key
from rules.standard import standard_book

BOOK = standard_book()
ANYONE = Adventurer("Wren")


def row(list_name, key):
    return by_key(getattr(BOOK, list_name), key)


def of_race(key, **fields):
    return Adventurer("Wren", race=row("races", key), **fields)


def ill(*table_rows, **fields):
    return Adventurer("Wren", effects=tuple(BOOK.disease_effects[number] for number in table_rows), **fields)


def house(**numbers):
    return replace(BOOK, numbers=replace(BOOK.numbers, **numbers))


def named(modifiers):
    return [(modifier.name, modifier.value) for modifier in modifiers]


def rolls(*faces):
    waiting = list(faces)

    def roller(sides):
        assert waiting, f"An unexpected d{sides} was rolled."
        assert 1 <= waiting[0] <= sides
        return waiting.pop(0)

    return roller
