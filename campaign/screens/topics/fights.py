"""Hit points, and a fight as the GM and the players see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import ClassVar

from campaign.models import Character
from campaign.models.fighters import Fighter, Weapon
from campaign.models.fights import Band, Fight
from campaign.play.buttons import Button, dialog, tap
from campaign.play.entry_kinds import EntryKind
from campaign.play.topics import combatants, fighters, fights, hits
from campaign.play.topics.hits import Hits
from campaign.play.turn import Turn
from campaign.screens import parts
from campaign.screens.fight import fight_card
from campaign.screens.parts import Card, Chip, Column, Piece, Scene, Stat
from rules.adventuring.gametime import span
from rules.modifiers import total

_BLOWS_ON_A_PHONE = 3


@dataclass(frozen=True, slots=True)
class PlayersFight:
    template: ClassVar[str] = "fights/sheet.html"
    round: int
    foes: str
    blows: tuple[str, ...]
    party: tuple[tuple[str, Hits], ...]


@parts.columns(10)
def hit_points(scene: Scene) -> Iterator[Column]:
    """A party that fights on paper is not shown numbers that it never gave."""
    if scene.turn.rows(Fighter) or fights.with_rounds(scene.turn):
        yield Column("Hits", {each.id: _stat(scene, each) for each in scene.members})


def _stat(scene: Scene, character: Character) -> Stat:
    turn = scene.turn
    fighter = fighters.of(turn, character)
    held = hits.of_fighter(turn, fighter)
    defense = fighters.defense(turn, fighter, scene.adventurers[character.id])
    weapon = fighters.as_rule(fighters.in_hand(turn, character))
    return Stat(
        str(held),
        "danger" if held.left * 3 <= held.most else "",
        (f"defense {total(defense)}", f"fights with {weapon.name} {weapon.die}"),
        dialog(f"Hurt or heal {character}", "change_hits", {"who": character.number}),
    )


@parts.chips(5)
def wounds(scene: Scene) -> Iterator[tuple[int, Chip]]:
    turn = scene.turn
    for fighter in turn.rows(Fighter):
        if fighter.damage or fighter.exposed_by:
            character = turn.character(fighter.character_id)
            if hits.is_down(turn, character):
                healing = dialog("", "change_hits", {"who": character.number})
                yield character.id, Chip("Down", "danger", public=True, button=healing)
            if fighter.exposed_by:
                ruling = dialog("", "rule_on_bite", {"character": character.number})
                yield character.id, Chip("Diseased wound", button=ruling)
    for weapon in turn.rows(Weapon):
        if weapon.in_hand and weapon.limit and fighters.as_rule(weapon).broken:
            change = dialog("", "wield", {"character": turn.character(weapon.character_id).number})
            yield weapon.character_id, Chip(f"{weapon} broken", "danger", public=True, button=change)


@parts.cards(25)
def fight(scene: Scene) -> Iterator[Piece]:
    """Above any notice, or the tap that clears it would move the card in the middle of an attack."""
    turn = scene.turn
    if current := fights.current(turn):
        if current.broken_off:
            yield _broken_off(turn, current)
        elif current.length is None:
            yield fight_card(scene, current)
        else:
            yield _on_paper(turn, current, current.length - current.minutes)


def _broken_off(turn: Turn, fight: Fight) -> Card:
    this = {"fight": fight.number}
    buttons = (
        dialog("Attack…", "attack", this),
        tap("Fight again", "fight_again", this),
        tap("It is over", "end_fight", this),
    )
    return Card("Fight broken off", buttons=buttons, tone="slim-card danger")


def _on_paper(turn: Turn, fight: Fight, left: int) -> Card:
    ending = tap("End it now", "end_fight", {"fight": fight.number})
    detail = f"It goes on for {span(left, exact=True)} more, as time passes."
    return Card("Fight on paper", detail=detail, buttons=(ending,), tone="danger")


@parts.players_cards(40)
def blows_struck(scene: Scene) -> Iterator[PlayersFight]:
    turn = scene.turn
    for each in fights.with_rounds(turn):
        entries = takewhile(
            lambda e: e.kind != EntryKind.FIGHT_BEGINS, turn.world.journal.latest(turn.party, players=True)
        )
        told = islice((entry.text for entry in entries if entry.kind == EntryKind.BLOW), _BLOWS_ON_A_PHONE)
        party = tuple((hero.name, hero.hits) for hero in combatants.heroes(turn))
        yield PlayersFight(
            fights.round_of(turn, each), combatants.headcount(*turn.rows(Band)), tuple(told), party
        )


@parts.tools["Meet"](30)
def tools(scene: Scene) -> Iterator[Button]:
    """In a fight, F rolls the attack."""
    yield dialog("Fight", "start_fight", key="" if fights.with_rounds(scene.turn) else "f")
