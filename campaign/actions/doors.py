"""Getting through a door."""

from collections.abc import Iterator

from django import forms

from campaign.actions.fields import Pick, Text, member, target
from campaign.actions.forms import ActionForm
from campaign.actions.registry import action, beside
from campaign.actions.rolling import DifficultyForm
from campaign.models import Character
from campaign.models.hazards import Door
from campaign.play import procedures, standing
from campaign.play.buttons import Button, dialog, tap
from campaign.play.topics import doors, wandering
from campaign.play.topics.rolls import How
from campaign.play.turn import Turn
from rules.adventuring.doors import try_door
from rules.adventuring.gametime import span
from rules.book import DoorEffect, DoorMethod
from rules.wording import count, percent, signed

GONE = "That door is no longer in the way."


class DoorForm(DifficultyForm):
    submit = "Try it"
    more = ("name", "needed")
    character = member()
    method = Pick(lambda turn: turn.book.door_methods.values(), "Way", widget=forms.Select)
    held = target(doors.here, GONE, required=False)
    name = Text("Call it", placeholder="the iron door", required=False)

    def prepare(self) -> None:
        if first := next(iter(procedures.able(self.turn)), None):
            self.initial.setdefault("character", first.number)
            self.intro = f"{first} reaches it first."
        if held := self.target("held"):
            self.title = f"At {held}"
            self.intro += f" The usual target here is {held.target}."

    def shortcuts(self) -> list[tuple[str, list[Button]]]:
        held = self.target("held")
        others = [
            dialog(f"{each} · {count(each.tries, 'try', 'tries')}", "door", {"held": each.number})
            for each in doors.here(self.turn)
            if each is not held
        ]
        door, level = _the_door(self.turn, held), self.target("difficulty")
        needed = level.target if level else door.target
        return [
            (f"At once, against {needed}, by whoever is best at it", list(self._ways(door, needed))),
            ("Another door", [dialog("A new door", "door"), *others] if held else others),
        ]

    def _ways(self, door: Door, needed: int) -> Iterator[Button]:
        able, whos = procedures.able(self.turn), standing.adventurers(self.turn)
        this: dict[str, object] = {"needed": needed, "name": self["name"].value() or ""}
        this |= {"held": door.number, "secret": door.secret} if door.id else {}
        for method in self.turn.book.door_methods.values() if able else ():
            odds = {e: try_door(whos[e.id], method, self.turn.book, needed, door.weakened).odds for e in able}
            best = max(able, key=odds.__getitem__)
            hint = f"{best} {percent(odds[best])}" if method.effect == DoorEffect.CHECK else ""
            hint += "" if method.noisy else " · quiet" if hint else "quiet"
            yield tap(method.name, "door", this | {"character": best.number, "method": method.id}, hint=hint)

    def preview(self) -> list[str]:
        if self.errors:
            return []
        character, method = self.cleaned_data["character"], self.cleaned_data["method"]
        door = _the_door(self.turn, self.cleaned_data["held"])
        tried = doors.prepare(self.turn, door, character, method, self.how)
        if tried.check:
            result = self.odds(character, tried.check)
        elif tried.odds:
            result = "It opens, with no roll."
        else:
            result = f"No roll. Later tries are at {signed(max(door.weakened, method.later_bonus))}."
        chance = wandering.chance(self.turn)
        heard = f"Noisy: {chance}% that something comes." if chance else "Noisy."
        return [result, f"Takes {span(method.minutes)}. {heard if method.noisy else 'Quiet.'}"]


def _the_door(turn: Turn, held: Door | None) -> Door:
    return held or Door(place_id=turn.party.place_id, target=turn.book.numbers.default_target)


@action("Door", DoorForm)
def door(
    turn: Turn, character: Character, method: DoorMethod, held: Door | None, name: str, how: How
) -> None:
    chosen = _the_door(turn, held)
    chosen.name = name or chosen.name
    with beside("character"):
        doors.prepare(turn, chosen, character, method, how)
    doors.attempt(turn, chosen, character, method, how)


class HeldForm(ActionForm):
    held = target(doors.here, GONE)


@action("Leave the door", HeldForm)
def leave_door(turn: Turn, held: Door) -> None:
    held.faced = False


class AnyDoorForm(ActionForm):
    submit = "Forget it"
    intro = "The tries made on this door, and any acid, are forgotten."
    held = target(lambda turn: turn.world.all(Door), GONE)


@action("Forget a door", AnyDoorForm, when_archived=True)
def forget_door(turn: Turn, held: Door) -> None:
    turn.world.remove(held)
