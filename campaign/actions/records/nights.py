"""Marking where a game night begins."""

from campaign.actions.fields import Text
from campaign.actions.forms import ActionForm
from campaign.actions.registry import action
from campaign.models import Entry
from campaign.models.base import number_in
from campaign.models.nights import Night
from campaign.play.entry_kinds import EntryKind
from campaign.play.turn import Turn


def _usual_name(turn: Turn) -> str:
    return f"Game night {turn.world.stored(Night).count() + 1}"


class NightForm(ActionForm):
    submit = "Begin"
    intro = "Its recap covers every party, from now until the next night begins. Players see the name."
    name = Text("Name", required=False)

    def prepare(self) -> None:
        self.fields["name"].widget.attrs["placeholder"] = _usual_name(self.turn)


@action("Begin a game night", NightForm)
def begin_night(turn: Turn, name: str) -> None:
    first_entry = number_in(turn.world.next_id(Entry))
    night = turn.world.add(Night(name=name or _usual_name(turn), first_entry=first_entry))
    turn.tell(f"{night} begins", kind=EntryKind.NIGHT)
