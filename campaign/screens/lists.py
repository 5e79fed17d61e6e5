"""The GM's pages of parties and of places."""

from collections import defaultdict
from dataclasses import dataclass

from campaign.models import Character, Light, Party, Place, Status
from campaign.play.topics import lights, wandering
from campaign.play.turn import Turn
from campaign.screens import parts
from campaign.screens.parts import Piece, Scene
from campaign.screens.party import kind_of
from rules.adventuring.gametime import stamp
from rules.wording import count, listed, signed


@dataclass(frozen=True)
class CharacterLine:
    number: int
    name: str
    kind: str
    level: int
    abilities: str
    pack: str
    notes: str
    away: str


@dataclass(frozen=True)
class PartyList:
    number: int
    name: str
    where: str
    archived: bool
    characters: tuple[CharacterLine, ...]


@dataclass(frozen=True)
class PlaceLine:
    number: int
    name: str
    traits: str
    notes: str
    archived: bool
    here: bool
    holds: str
    prepared: tuple[Piece, ...]


def party_lists(turn: Turn) -> list[PartyList]:
    parties = sorted(turn.world.all(Party), key=lambda party: (party is not turn.party, party.archived))
    return [_party(turn.of(party)) for party in parties if not party.has_rejoined]


def place_lines(turn: Turn) -> list[PlaceLine]:
    prepared = defaultdict(list)
    for place_id, piece in parts.at_places.fill(Scene(turn)):
        prepared[place_id].append(piece)
    places = sorted(turn.world.all(Place), key=lambda place: place.archived)
    return [_place(turn, place, tuple(prepared[place.id])) for place in places]


def _party(turn: Turn) -> PartyList:
    party = turn.party
    characters = turn.members + [each for each in turn.rows(Character) if each.status != Status.PRESENT]
    lines = tuple(_character(turn, each) for each in characters)
    return PartyList(party.number, party.name, f"{turn.place} · {stamp(turn.now)}", party.archived, lines)


def _character(turn: Turn, each: Character) -> CharacterLine:
    abilities = {"Swift": each.swift, "Strength": each.strength, "Toughness": each.toughness} | each.skills
    pack = [count(each.rations, "ration")]
    pack += [
        f"{fuel} for {count(days, 'day')}" for fuel in lights.STOCKED if (days := lights.stock_of(each, fuel))
    ]
    return CharacterLine(
        each.number,
        each.name,
        kind_of(turn, each),
        each.level,
        ", ".join(f"{name} {signed(bonus)}" for name, bonus in abilities.items() if bonus),
        ", ".join(pack),
        each.notes,
        "" if each.status == Status.PRESENT else each.get_status_display(),
    )


def _place(turn: Turn, place: Place, prepared: tuple[Piece, ...]) -> PlaceLine:
    chance = wandering.chance_at(turn, place)
    traits = [place.get_lighting_display(), f"dangerous, {chance}%" if place.dangerous else "safe"]
    traits += ["settlement"] if place.settlement else []
    there: list[object] = [party for party in turn.world.parties if party.place_id == place.id]
    if left := sum(light.place_id == place.id for light in turn.world.all(Light)):
        there.append(f"{count(left, 'light')} set down")
    here = place is turn.place
    return PlaceLine(
        place.number,
        place.name,
        " · ".join(traits),
        place.notes,
        place.archived,
        here,
        listed(there),
        prepared,
    )
