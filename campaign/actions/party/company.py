"""Who is in the company: absent players, hirelings, retirement, and moves between parties."""

from collections.abc import Iterator

from campaign.actions.expedition.lights import hand_over
from campaign.actions.fields import Pick, Text, Whole, tapped
from campaign.actions.forms import ActionForm
from campaign.actions.party import characters, parties
from campaign.actions.party.characters import OneCharacterForm
from campaign.actions.party.groups import refuse_if_engaged
from campaign.actions.registry import action
from campaign.models import Character, Party, Status
from campaign.models.characters import LARGEST_STOCK
from campaign.play.buttons import Button, dialog, tap
from campaign.play.entry_kinds import EntryKind
from campaign.play.topics import groups, lights
from campaign.play.turn import Refusal, Turn
from rules.adventuring.gametime import stamp
from rules.book import LightKind

_IN_PLAY = (Status.PRESENT, Status.ABSENT)


def _other_parties(turn: Turn) -> list[Party]:
    return [party for party in turn.world.parties if party is not turn.party]


@characters.shortcut(20)
def _leaving(turn: Turn, character: Character) -> Iterator[Button]:
    if character.status in _IN_PLAY:
        yield dialog("Leave…", "move_character", {"character": character.number})


class MoveForm(OneCharacterForm):
    submit = ""
    intro = "The absent neither march nor eat. Whoever moves takes their pack, lights and timers along."
    party = tapped(_other_parties, "That party is no longer in play.")

    def prepare(self) -> None:
        if character := self.picked("character"):
            self.title = f"{character} leaves"

    def shortcuts(self) -> list[tuple[str, list[Button]]]:
        if not (character := self.picked("character")):
            return []
        who = {"character": character.number}
        absent = [tap("Absent", "mark_absent", who)] if character.status == Status.PRESENT else []
        moves = [
            tap(party.name, "move_character", who | {"party": party.number}, hint=stamp(party.minute))
            for party in _other_parties(self.turn)
        ]
        return [("", [*absent, tap("Retire", "retire", who)]), ("Move to", moves)]


@action("Move a character", MoveForm, when_archived=True)
def move_character(turn: Turn, character: Character, party: Party) -> None:
    refuse_if_engaged(turn)
    there, present = turn.of(party), character.status == Status.PRESENT
    going = groups.with_the_carried(turn, [character])
    characters.make_room(there, sum(each.status == Status.PRESENT for each in going))
    groups.carry(turn, there, going)
    for each in going:
        characters.fall_in(there, each)
    turn.label, turn.reply = f"move {character}", f"{character} is now with {party}."
    if character.status in _IN_PLAY:
        turn.tell(f"{character} leaves for {party}", kind=EntryKind.PARTY)
        there.tell(f"{character} joins from {turn.party}", kind=EntryKind.PARTY)
    if present and there.place.needs_no_flame and not turn.place.needs_no_flame:
        lights.put_out_flames(there)


@action("Mark absent", OneCharacterForm)
def mark_absent(turn: Turn, character: Character) -> None:
    if character.status != Status.PRESENT:
        raise Refusal(f"{character} is not with the party.")
    turn.tell(f"{character} is absent", kind=EntryKind.PARTY)
    _step_out(turn, character, Status.ABSENT)


@action("Retire", OneCharacterForm)
def retire(turn: Turn, character: Character) -> None:
    if character.status not in _IN_PLAY:
        raise Refusal(f"{character} is already {character.get_status_display().lower()}.")
    turn.tell(f"{character} retires", kind=EntryKind.PARTY)
    _step_out(turn, character, Status.RETIRED)


def _step_out(turn: Turn, character: Character, status: Status) -> None:
    """A companion takes any burning light, which on the ground would be left behind."""
    if companions := [each for each in turn.members if each is not character]:
        for light in lights.burning(turn):
            if light.character_id == character.id:
                hand_over(turn, light, companions[0])
    characters.leave_ranks(turn, character, status)


class HireForm(ActionForm):
    submit = "Hire"
    intro = "A hireling marches, carries and eats like anyone else, and needs no player."
    name = Text("Name")
    role = Text("Hired as", initial="Hireling")
    rations = Whole("Rations", 0, LARGEST_STOCK)
    torches = Whole("Days of torches", 0, LARGEST_STOCK, initial=0)
    light = Pick(lambda turn: turn.book.light_kinds.values(), "Holds lit", blank="Nothing")

    def prepare(self) -> None:
        self.initial.setdefault("rations", self.turn.book.numbers.normal_rations)


@action("Hire", HireForm)
def hire(turn: Turn, name: str, role: str, rations: int, torches: int, light: LightKind | None) -> None:
    hireling = parties.enlist(turn, light, name=name, role=role, rations=rations, torches=torches, level=0)
    turn.tell(f"The party hires {hireling} ({role})", kind=EntryKind.PARTY)
