"""A character's characteristics, fighting numbers and weapons."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError

from campaign.actions.fields import Flag, Formula, Pick, Text, Whole, any_character, tapped
from campaign.actions.forms import ActionForm, EditForm
from campaign.actions.party import characters
from campaign.actions.registry import action
from campaign.models import Character
from campaign.models.fighters import Fighter, Weapon
from campaign.play import standing
from campaign.play.buttons import Button, dialog, tap
from campaign.play.topics import fighters, hits
from campaign.play.topics.fighters import SCORES
from campaign.play.turn import Refusal, Turn
from rules import dice
from rules.book import Book
from rules.modifiers import total
from rules.simple import combat
from rules.simple.characteristics import MAX_SCORE, read_skill
from rules.wording import signed

MOST_WEAPONS = 12
_NUMBERS = (*SCORES, "skill", "parry", "armor", "attack_magic", "defense_magic", "own_hits")


class SkillPoints(Text):
    """Points, or a percentage. The form gives it the rulebook."""

    book: Book

    def __init__(self, label: str, placeholder: str = "7 or 35%", blank: int | None = 0) -> None:
        super().__init__(label, 12, placeholder, required=False)
        self.widget.attrs["class"], self.blank = "number", blank

    def clean(self, value: Any) -> int | None:
        try:
            return read_skill(text, self.book) if (text := super().clean(value)) else self.blank
        except ValueError as error:
            raise ValidationError(str(error)) from error


class WeaponDie(Formula):
    """Small enough for its odds to be worked out."""

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            dice.ways(value)
        except dice.DiceError as error:
            raise ValidationError(str(error)) from error


class SkilledForm(EditForm):
    def add_fields(self) -> None:
        for field in self.fields.values():
            if isinstance(field, SkillPoints):
                field.book = self.turn.book


def _score(label: str) -> Whole:
    return Whole(label, 0, MAX_SCORE, required=False)


class FighterForm(SkilledForm):
    character = any_character()
    strength, size, constitution = _score("STR"), _score("SIZ"), _score("CON")
    dexterity, appearance, will = _score("DEX"), _score("APP"), _score("WILL")
    skill = SkillPoints("Weapon skill")
    parry = SkillPoints("Parry")
    armor = Whole("Armor", -99, 99)
    attack_magic = Whole("Attack magic", -99, 99)
    defense_magic = Whole("Defense magic", -99, 99)
    own_hits = Whole("Hit points", 1, MAX_SCORE, required=False, placeholder="Formula")
    style = Pick(
        lambda turn: turn.book.styles.values(),
        "Style",
        describe=lambda turn, style: f"{style.name} {style.dice}",
        required=False,
    )

    def prepare(self) -> None:
        if character := self.picked("character"):
            self.title = f"{character} in a fight"
            fighter = fighters.of(self.turn, character)
            self.start_from({name: getattr(fighter, name) for name in _NUMBERS})
            if self.turn.book.styles:
                self.start_from({"style": combat.style_of(fighter.style_id, self.turn.book).id})

    def shortcuts(self) -> list[tuple[str, list[Button]]]:
        if not (character := self.picked("character")):
            return []
        this = {"character": character.number}
        carried = [
            dialog(weapon_label(each), "edit_weapon", this | {"weapon": each.number})
            for each in fighters.weapons(self.turn, character)
        ]
        return [("Weapons", [*carried, dialog("Add a weapon…", "edit_weapon", this)])]

    def preview(self) -> list[str]:
        turn, given = self.turn, self.cleaned_data
        if not given.get("character"):
            return []
        fighter = Fighter(**{name: given[name] for name in _NUMBERS if name in given})
        derived = fighters.derived(turn, fighter)
        values = (f"{name.replace('_', ' ')} {'–' if n is None else n}" for name, n in vars(derived).items())
        defense = fighters.defense(turn, fighter, standing.adventurer(turn, given["character"]))
        return [
            " · ".join(value.capitalize() for value in values),
            f"Fights with {hits.of_fighter(turn, fighter).most} hit points, skill {signed(fighter.skill)} "
            f"and defense {total(defense)} ({', '.join(map(str, defense)) or 'none'}).",
        ]


def weapon_label(weapon: Weapon) -> str:
    tally = f"damage {weapon.damage_taken}" + (f" of {weapon.limit}" if weapon.limit else "")
    state = "broken" if fighters.as_rule(weapon).broken else tally if weapon.damage_taken else ""
    return " · ".join(filter(None, [f"{weapon} {weapon.die}", "in hand" * weapon.in_hand, state]))


@characters.shortcut(50)
def _fighting(turn: Turn, character: Character) -> Iterator[Button]:
    yield dialog("Fighting…", "edit_fighter", {"character": character.number})


@action("Fighting numbers", FighterForm, when_archived=True)
def edit_fighter(turn: Turn, character: Character, **changes: Any) -> None:
    fighter = fighters.kept(turn, character)
    if "style" in changes:
        style = changes.pop("style")
        fighter.style_id = style and style.id
    vars(fighter).update(changes)
    turn.label = f"{character}’s fighting numbers"


def _any_weapon(**kwargs: Any) -> Pick:
    return tapped(lambda turn: turn.rows(Weapon), "That weapon is gone.", **kwargs)


class WeaponForm(SkilledForm):
    character = any_character()
    weapon = _any_weapon(required=False)
    name = Text("Name", placeholder="Sword")
    die = WeaponDie("Die", "d8", initial="d6")
    magic = Whole("Magic", -99, 99, initial=0)
    skill = SkillPoints("Its own skill", "As usual", blank=None)
    damage_taken = Whole("Damage taken", 0, 1_000_000, initial=0)
    limit = Whole("Breaks at", 1, 1_000_000, required=False, placeholder="Never")
    on_damage = Text("On damage", placeholder="Poison", required=False)
    in_hand = Flag("In hand", initial=True)

    def prepare(self) -> None:
        self.title = "New weapon"
        if weapon := self.picked("weapon"):
            self.title = weapon.name
            self.start_from({each.name: getattr(weapon, each.name) for each in self.visible_fields()})

    def shortcuts(self) -> list[tuple[str, list[Button]]]:
        weapon = self.picked("weapon")
        return [("", [tap("Discard it", "discard_weapon", {"weapon": weapon.number})])] if weapon else []


@action("Weapon", WeaponForm, when_archived=True)
def edit_weapon(turn: Turn, character: Character, weapon: Weapon | None, **changes: Any) -> None:
    if weapon is None:
        if len(fighters.weapons(turn, character)) >= MOST_WEAPONS:
            raise Refusal(f"The limit is {MOST_WEAPONS} weapons each. Discard one first.")
        weapon = turn.add(Weapon(character_id=character.id))
    vars(weapon).update(changes)
    if weapon.in_hand:
        fighters.wield(turn, turn.character(weapon.character_id), weapon)
    turn.label = f"{character}’s {weapon.name.lower()}"


class DiscardForm(ActionForm):
    weapon = _any_weapon()


@action("Discard a weapon", DiscardForm, when_archived=True)
def discard_weapon(turn: Turn, weapon: Weapon) -> None:
    turn.world.remove(weapon)


class WieldForm(ActionForm):
    submit = ""
    character = any_character()
    weapon = _any_weapon(required=False)

    def prepare(self) -> None:
        if character := self.picked("character"):
            self.title = f"{character} fights with"

    def shortcuts(self) -> list[tuple[str, list[Button]]]:
        if not (character := self.picked("character")):
            return []
        this = {"character": character.number}
        carried = [
            tap(weapon_label(each), "wield", this | {"weapon": each.number})
            for each in fighters.weapons(self.turn, character)
        ]
        edits = [
            dialog("Add a weapon…", "edit_weapon", this),
            dialog("Fighting numbers…", "edit_fighter", this),
        ]
        return [("", [*carried, tap("Fists", "wield", this)]), ("", edits)]


@action("Change of weapon", WieldForm)
def wield(turn: Turn, character: Character, weapon: Weapon | None) -> None:
    if weapon and weapon.character_id != character.id:
        raise Refusal(f"{character} does not carry that weapon.")
    fighters.wield(turn, character, weapon)
