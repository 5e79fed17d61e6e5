"""Days spent in a settlement."""

from campaign.actions.fields import Whole
from campaign.actions.forms import ActionForm
from campaign.actions.party.groups import refuse_if_engaged
from campaign.actions.registry import action
from campaign.models import Rest
from campaign.play.entry_kinds import EntryKind
from campaign.play.topics import encounters, rests
from campaign.play.turn import Refusal, Turn
from rules.adventuring.gametime import DAY, YEAR, stamp
from rules.wording import count


def days_field(label: str, usual: int) -> Whole:
    return Whole(label, 1, YEAR // DAY, initial=usual)


class DowntimeForm(ActionForm):
    submit = "Skip them"
    days = days_field("Days", 14)

    def preview(self) -> list[str]:
        days = self.cleaned_data.get("days")
        return [f"Until {stamp(self.turn.now + days * DAY)}, unless something stops it."] if days else []


@action("Skip days", DowntimeForm)
def skip_days(turn: Turn, days: int) -> None:
    """It is one long rest, so whatever stops it leaves the remainder to resume."""
    if not turn.place.settlement:
        raise Refusal(f"{turn.place} is no settlement. Go to one, or let time pass here with Other….")
    refuse_if_engaged(turn)
    encounters.close_accepted(turn)
    turn.label = f"skip {count(days, 'day')}"
    turn.tell(f"The party takes lodgings in {turn.place} for {count(days, 'day')}", kind=EntryKind.REST)
    rests.begin(turn, Rest.LONG, days * DAY)
