"""Foes as a GM types them in one line: `3 bandits, hits 6, attack 5, defense 14, cudgel d6, poison`."""

import re
from dataclasses import replace
from typing import Any

from rules import dice
from rules.book import Book, Monster
from rules.rolling import require_within
from rules.simple.characteristics import skill_from_percent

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
    rf"\b({_ANY_NAME})[\s:=]*([+-]?\d+\b(?: ?%)?)|(?<![\w+-])([+-]?\d+%?)\s*({_ANY_NAME})\b", re.IGNORECASE
)
_DIE = re.compile(r"\b\d*d\d+(?:\s*[+-]\s*\d+)?\b", re.IGNORECASE)
_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_IN_WORDS = {"a": "1", "an": "1", "a dozen": "12"} | {w: str(n) for n, w in enumerate(_COUNTS.split(), 1)}
_NUMBER = re.compile(
    rf"^({_DIE.pattern}|\d+|{'|'.join(reversed(_IN_WORDS))})(?:\s*[x×])?[\s,]+|\s[x×]\s?(\d+)\b",
    re.IGNORECASE,
)
_DISEASED = re.compile(r"^\s*(diseased?|infects|infectious)\b", re.IGNORECASE)
# A word that stands apart from the die is an effect, unless it is one of these.
_WEAPON = re.compile(
    r"(\w+ )?\w*(sword|axe|club|cudgel|spear|bow|dagger|mace|knife|hammer|staff|bite|claw|fang|fist)s?",
    re.IGNORECASE,
)
_SINGULARS = {
    r"(?<=[lr])ves$": "f",
    r"(?<=ie)ves$": "f",
    r"men$": "man",
    r"(?<![sui])(?<!ie|ve|se|xe|he)s$": "",
}


def named(name: str, book: Book) -> Monster | None:
    """The rulebook's monster of this name, singular or plural."""
    wanted = name.casefold()
    return next(
        (m for m in book.monsters.values() if wanted in (m.name.casefold(), m.plural.casefold())), None
    )


def ordinary(name: str, *, several: bool) -> Monster:
    """A foe that the rulebook does not know, with middling numbers."""
    name = name[:1].upper() + name[1:]
    singulars = (re.sub(*ending, name) for ending in _SINGULARS.items() if several)
    return Monster(0, "", next((each for each in singulars if each != name), name), name, threat_id=0)


def read_foes(line: str, book: Book) -> Monster:
    """What is left out comes from the rulebook's monster of that name, or else is middling."""
    line = " ".join(line.replace("−", "-").split())
    values: dict[str, Any] = {}
    if number := _NUMBER.search(line):
        typed, line = number[1] or number[2], _NUMBER.sub("", line, count=1)
        values["number"] = _IN_WORDS.get(typed.casefold(), typed)
    for found in _STAT.finditer(line):
        _read_stat(values, found[1] or found[4], found[2] or found[3], book)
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


def _read_stat(values: dict[str, Any], word: str, typed: str, book: Book) -> None:
    field = next(field for field, names in _NAMES.items() if re.fullmatch(names, word, re.IGNORECASE))
    label = field.replace("_", " ").capitalize()
    if field in values:
        raise ValueError(f"{label} is there twice.")
    value = int(typed.rstrip(" %"))
    if typed.endswith("%"):
        if field != "attack":
            raise ValueError(f"{label} cannot be a percentage. Only an attack can.")
        value = skill_from_percent(value, book)
    require_within(value, 1 if field == "hit_points" else -LARGEST, LARGEST, label)
    values[field] = value


def _read_part(values: dict[str, Any], part: str, book: Book) -> None:
    part = _without_traits(values, part, book)
    die = _DIE.search(part)
    if die and "weapon_die" not in values:
        values["weapon_die"] = die[0]
        if weapon := part[: die.start()].strip():
            values["weapon"] = weapon[0].upper() + weapon[1:]
    elif any(map(str.isdigit, part)):
        raise _unread(part)
    elif _WEAPON.fullmatch(part) and "weapon" not in values:
        values["weapon"] = part[0].upper() + part[1:]
    elif part:
        values["on_damage"] = ", ".join(filter(None, [values.get("on_damage"), part]))


def _without_traits(values: dict[str, Any], part: str, book: Book) -> str:
    """Takes from the front a style, with its own dice if they follow, and any word for disease."""
    for style in book.styles.values():
        own_dice = re.escape(str(dice.parse(style.dice)).removeprefix("1"))
        words = rf"^(style )?{re.escape(style.name)}\b( style)?( 1?{own_dice}$)?"
        part, found = re.subn(words, "", part, flags=re.IGNORECASE)
        if found:
            values["style_id"] = style.id
    part, found = _DISEASED.subn("", part)
    if found:
        values["diseased"] = True
    return part.strip()


def _unread(part: str) -> ValueError:
    return ValueError(f"“{part}” is not understood. Numbers go with hits, attack, defense, Swift or one die.")
