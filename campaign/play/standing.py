"""How each character stands just now, as the value that the rules take."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.models import Character
from campaign.models.health import Burden
from campaign.play.turn import Turn
from rules import modifiers
from rules.adventurer import Adventurer, Skill
from rules.adventuring import marching
from rules.modifiers import Modifier

# Yields a character's id with values for fields of Adventurer. Tuples add up; other values replace.
Traits = Callable[[Turn], Iterable[tuple[int, dict[str, Any]]]]
_traits: list[Traits] = []


def traits(function: Traits) -> Traits:
    _traits.append(function)
    return function


def adventurers(turn: Turn, characters: Sequence[Character] | None = None) -> dict[int, Adventurer]:
    """By character id; of the whole party unless told."""
    characters = characters or turn.members
    found: dict[int, dict[str, Any]] = {each.id: {} for each in characters}
    for provider in _traits:
        for id, values in provider(turn):
            for name, value in values.items() if id in found else ():
                found[id][name] = found[id].get(name, ()) + value if isinstance(value, tuple) else value
    return {each.id: _adventurer(turn, each, found[each.id]) for each in characters}


def adventurer(turn: Turn, character: Character) -> Adventurer:
    return adventurers(turn, [character])[character.id]


def _adventurer(turn: Turn, character: Character, traits: dict[str, Any]) -> Adventurer:
    return Adventurer(
        name=character.name,
        race=turn.book.races.get(character.race_id or 0),
        calling=turn.book.callings.get(character.calling_id or 0),
        level=character.level,
        height=character.height,
        swift=character.swift,
        strength=character.strength,
        toughness=character.toughness,
        skills=character.skills,
        infravision=character.infravision,
        **traits,
    )


@dataclass(frozen=True, slots=True)
class Move:
    value: int
    reasons: tuple[str, ...]


def bearer(turn: Turn, companion: Character) -> Character | None:
    carried = (each for each in turn.rows(Burden) if each.companion == companion.number)
    return next((turn.character(each.character_id) for each in carried if each.character_id), None)


def move(turn: Turn, character: Character, who: Adventurer) -> Move:
    """One who is carried keeps up with the bearer."""
    if modifiers.is_immobilized(who) and (by := bearer(turn, character)):
        return Move(_own_move(turn, by, adventurer(turn, by)).value, (f"Carried by {by}",))
    return _own_move(turn, character, who)


def _own_move(turn: Turn, character: Character, who: Adventurer) -> Move:
    pace, rating = turn.pace, character.move_rating
    if rating is None:
        rating = who.race.move if who.race else turn.book.numbers.default_move
    changes = (*modifiers.skill_modifiers(who, Skill.SWIFT), *modifiers.move_modifiers(who))
    immobilized = modifiers.is_immobilized(who)
    value = marching.move(rating, pace, modifiers.total(changes), immobilized=immobilized)
    if immobilized or pace.fixed_move is not None:
        return Move(value, ("Cannot move" if immobilized else pace.name,))
    named = modifiers.nonzero(*changes, Modifier(pace.name, pace.move_change))
    return Move(value, (f"Rating {rating}", *map(str, named)))
