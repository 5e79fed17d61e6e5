"""Foes as a GM types them in one line: `3 bandits, hits 6, attack 5, defense 14, cudgel d6, poison`."""

import re
from dataclasses import replace
from typing import Any

from rules import dice
from rules.book import Book, Monster
from rules.rolling import require_within

EXAMPLE = "3 bandits, hits 6, attack 5, defense 14, cudgel d6"
LARGEST = 1000
_NAMES = {
    "hit_points": r"hit points?|hits?|hp",
    "attack": r"attack|atk|att|skill",
    "defense": r"defen[sc]e|def",
    "swift": r"swift",
}
_ANY_NAME = "|".join(_NAMES.values())
_STAT = re.compile(
    rf"\b({_ANY_NAME})[\s:=]*([+-]?\d+)\b(?!%)|(?<![\w+-])([+-]?\d+)\s*({_ANY_NAME})\b", re.IGNORECASE
)
_DIE = re.compile(r"\b\d*d\d+(?:\s*[+-]\s*\d+)?\b", re.IGNORECASE)
_NUMBER = re.compile(rf"({_DIE.pattern}|\d+)(?:\s*[x×])?[\s,]+", re.IGNORECASE)


def named(name: str, book: Book) -> Monster | None:
    """The rulebook's monster of this name, singular or plural."""
    wanted = name.casefold()
    return next(
        (m for m in book.monsters.values() if wanted in (m.name.casefold(), m.plural.casefold())), None
    )


def ordinary(name: str, *, several: bool) -> Monster:
    """A foe that the rulebook does not know, with middling numbers."""
    name = name[:1].upper() + name[1:]
    regular = several and re.search(r"(?<![sui])(?<!ie|ve|se|xe|he)s$", name)
    return Monster(0, "", name[:-1] if regular else name, name, threat_id=0)


def read_foes(line: str, book: Book) -> Monster:
    """What is left out comes from the rulebook's monster of that name, or else is middling."""
    line = " ".join(line.replace("−", "-").split())
    number = _NUMBER.match(line)
    line = line[number.end() :] if number else line
    values: dict[str, Any] = {"number": number[1]} if number else {}
    for found in _STAT.finditer(line):
        _read_stat(values, found[1] or found[4], int(found[2] or found[3]))
    # A die ends its part, so that commas may be left out.
    parted = _DIE.sub(r"\g<0>,", _STAT.sub(",", line))
    name, *parts = [part.strip(" .:()") for part in re.split(r"[,;:(]", parted)]
    if die := _DIE.search(name):
        name, parts = name[: die.start()].strip(), [die[0], *parts]
    if not any(map(str.isalpha, name)):
        raise ValueError(f"Begin with who they are, as in “{EXAMPLE}”.")
    if any(map(str.isdigit, name)):
        raise _unread(name)
    for part in filter(None, parts):
        _read_part(values, part, book)
    several = values.get("number", "1") != "1"
    monster = replace(named(name, book) or ordinary(name, several=several), **values)
    dice.ways(monster.weapon_die)
    if dice.parse(monster.number).high < 1:
        raise ValueError("A fight needs at least one foe.")
    return monster


def _read_stat(values: dict[str, Any], word: str, value: int) -> None:
    field = next(field for field, names in _NAMES.items() if re.fullmatch(names, word, re.IGNORECASE))
    label = field.replace("_", " ").capitalize()
    if field in values:
        raise ValueError(f"{label} is there twice.")
    require_within(value, 1 if field == "hit_points" else -LARGEST, LARGEST, label)
    values[field] = value


def _read_part(values: dict[str, Any], part: str, book: Book) -> None:
    style = next((each for each in book.styles.values() if each.name.casefold() == part.casefold()), None)
    die = _DIE.search(part)
    if style:
        values["style_id"] = style.id
    elif part.casefold() in ("disease", "diseased"):
        values["diseased"] = True
    elif die and "weapon_die" not in values:
        values["weapon_die"] = die[0]
        if weapon := part[: die.start()].strip():
            values["weapon"] = weapon[0].upper() + weapon[1:]
    elif any(map(str.isdigit, part)):
        raise _unread(part)
    else:
        values["on_damage"] = ", ".join(filter(None, [values.get("on_damage"), part]))


def _unread(part: str) -> ValueError:
    return ValueError(f"“{part}” is not understood. Numbers go with hits, attack, defense, Swift or one die.")
