"""The GM's ruling on a diseased bite that did damage."""

from django import forms

from campaign.actions.fields import Chips, tapped
from campaign.actions.health.diseases import infect
from campaign.actions.registry import action
from campaign.actions.rolling import D20Form
from campaign.models import Character
from campaign.play.topics import fighters, saves
from campaign.play.topics.rolls import OPENLY, How
from campaign.play.turn import Turn
from rules.book import Save


class BiteForm(D20Form):
    submit = "Rule on it"
    character = tapped(
        lambda turn: [each for each in turn.members if fighters.of(turn, each).exposed_by],
        "That wound has already been ruled on.",
    )
    ruling = forms.ChoiceField(
        label="The wound",
        choices=[
            ("secret", "Secret save"),
            ("public", "Open save"),
            ("infects", "It infects"),
            ("clean", "It is clean"),
        ],
        initial="secret",
        widget=Chips,
    )
    secret = None  # type: ignore[assignment]

    def prepare(self) -> None:
        if character := self.picked("character"):
            self.title = f"{character}’s wound from {fighters.of(self.turn, character).exposed_by}"

    def preview(self) -> list[str]:
        character = self.cleaned_data.get("character")
        if not character or self.cleaned_data.get("ruling") not in ("secret", "public"):
            return []
        return [self.odds(character, saves.prepare(self.turn, character, Save.DISEASE, self.how))]


@action("Diseased wound", BiteForm)
def rule_on_bite(turn: Turn, character: Character, ruling: str, how: How) -> None:
    fighters.kept(turn, character).exposed_by = ""
    if ruling == "infects":
        infect(turn, character, "", [], None, None, "", OPENLY)
    elif ruling != "clean":
        infect(turn, character, ruling, [], None, None, "", how)
