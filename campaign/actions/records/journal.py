"""The GM's own notes, and the dice roller."""

from contextlib import suppress

from campaign.actions.fields import Flag, Formula, Notes, Text
from campaign.actions.forms import ActionForm
from campaign.actions.registry import action
from campaign.play.buttons import Button, tap
from campaign.play.entry_kinds import EntryKind
from campaign.play.journal import shown
from campaign.play.turn import Turn
from rules import dice


class NoteForm(ActionForm):
    submit = "Write it"
    text = Notes("Note", required=True)
    public = Flag("Show it to the players")


@action("Note", NoteForm)
def note(turn: Turn, text: str, public: bool) -> None:
    turn.log(text, public=public, kind=EntryKind.NOTE)


class RollForm(ActionForm):
    submit = "Roll"
    formula = Formula("Dice")
    reason = Text("What for", required=False)
    public = Flag("Show it to the players")

    def shortcuts(self) -> list[tuple[str, list[Button]]]:
        usual = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")
        return [("Roll at once", [tap(formula, "roll_dice", {"formula": formula}) for formula in usual])]

    def preview(self) -> list[str]:
        if not (typed := self.cleaned_data.get("formula")):
            return []
        formula = dice.parse(typed)
        mean = ""
        with suppress(dice.DiceError):
            mean = f", {float(dice.mean(typed)):,.6g} on average"
        return [f"{formula} gives {formula.low:,} to {formula.high:,}{mean}."]


@action("Roll dice", RollForm)
def roll_dice(turn: Turn, formula: str, reason: str, public: bool) -> None:
    # Apart, so that a secret roll never changes what a public one would have been.
    roll = turn.roll(formula, "open dice" if public else "secret dice")
    turn.log(f"{reason or 'Rolled'}: {roll.total}", shown(roll), public=public, kind=EntryKind.ROLL)
    turn.reply = f"{roll.formula}: {roll.total}"
