"""Checks and saves, for one character or the whole party."""

from dataclasses import replace
from typing import Any

from django import forms

from campaign.actions.fields import Chips, Text, member, real_die, tapped
from campaign.actions.forms import ActionForm
from campaign.actions.registry import action, beside
from campaign.actions.rolling import DifficultyForm, describe
from campaign.models import Character
from campaign.models.health import FailedSave
from campaign.play import clock, standing
from campaign.play.topics import panic, rolls, saves, vitals
from campaign.play.topics.rolls import How
from campaign.play.turn import Refusal, Turn
from rules import checks, modifiers
from rules.adventurer import Skill, same_skill
from rules.book import Save
from rules.checks import Check, Outcome
from rules.wording import listed, percent

Rollers = list[tuple[Character, How]]
_USUAL_SKILLS = (Skill.STRENGTH, Skill.SWIFT, Skill.TOUGHNESS, Skill.SEARCH)
_FAILURE = {
    Save.DEATH: "A failure asks for your ruling.",
    Save.DROWNING: "A failure asks for your ruling.",
    Save.DISEASE: "A failure infects, in secret.",
    Save.PASSING_OUT: "Whoever fails passes out.",
    Save.PANIC: "In the dark, whoever fails is confused until there is light.",
}


def _yes_or_no(label: str) -> forms.TypedChoiceField:
    choices = [("", "By skill"), ("yes", "Yes"), ("no", "No")]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce="yes".__eq__, empty_value=None, required=False, widget=Chips
    )


class PartyRollForm(DifficultyForm):
    """One character or all of them, with a box for each one's real die."""

    character = member(blank="Everyone")

    def add_fields(self) -> None:
        self.own_dice = {each: f"die_{each.number}" for each in self.turn.members}
        for each, name in self.own_dice.items():
            self.fields[name] = real_die(f"{each}’s d20")

    @property
    def plain_fields(self) -> list[forms.BoundField]:
        return [field for field in super().plain_fields if field.name not in self.own_dice.values()]

    @property
    def more_fields(self) -> list[forms.BoundField]:
        return super().more_fields + [self[name] for name in self.own_dice.values()]

    def everyone(self) -> list[Character]:
        return self.turn.members

    def rollers(self) -> Rollers:
        how, typed = self.how, self.cleaned_data
        chosen = [typed["character"]] if typed.get("character") else self.everyone()
        if not chosen:
            raise Refusal("There is nobody to roll.", field="character")
        if how.die and len(chosen) > 1:
            raise Refusal("Choose who rolled it, or type each one’s die under More.", field="die")
        for each, name in self.own_dice.items():
            if typed.get(name) and each not in chosen:
                raise Refusal(f"{each} is not making this roll. Clear the die.", field=name)
        return [(each, replace(how, die=typed.get(self.own_dice[each]) or how.die)) for each in chosen]

    def arguments(self) -> dict[str, Any]:
        taken = {"how", "character", *self.own_dice.values()}
        return {k: v for k, v in super().arguments().items() if k not in taken} | {"rollers": self.rollers()}

    def lines(self, prepared: dict[Character, Check]) -> list[str]:
        lines = [self.odds(each, check) for each, check in prepared.items()]
        if len(prepared) > 1:
            some, every = checks.any_succeeds(prepared.values()), checks.all_succeed(prepared.values())
            lines.insert(0, f"At least one passes: {percent(some)}. All pass: {percent(every)}.")
        return lines


class CheckForm(PartyRollForm):
    more = ("other", "needed", "physical", "by_sight")
    skill = Text("Skill", required=False, widget=Chips)
    other = Text("Another skill", required=False)
    physical = _yes_or_no("Load counts")
    by_sight = _yes_or_no("Needs sight")

    def prepare(self) -> None:
        skills: list[str] = []
        whos = standing.adventurers(self.turn).values()
        known = sorted(name for who in whos for name in (*who.skills, *(item.skill for item in who.items)))
        for name in [*_USUAL_SKILLS, *known, self.initial.get("skill")]:
            if name and not any(same_skill(name, each) for each in skills):
                skills.append(str(name))
        wanted = self.initial.get("skill") or ""
        self.initial["skill"] = next((each for each in skills if same_skill(each, wanted)), "")
        self.fields["skill"].widget.choices = [("", "None"), *((each, each) for each in skills)]

    def everyone(self) -> list[Character]:
        return [each for each in self.turn.members if not _unable(self.turn, each, self.task())]

    def task(self) -> modifiers.Task:
        typed = self.cleaned_data
        skill = typed.get("other") or typed.get("skill") or ""
        return modifiers.skill_task(skill, typed.get("physical"), typed.get("by_sight"))

    def arguments(self) -> dict[str, Any]:
        return {"rollers": self.rollers(), "task": self.task()}

    def preview(self) -> list[str]:
        return self.lines({each: _check(self.turn, each, self.task(), how) for each, how in self.rollers()})


def _unable(turn: Turn, character: Character, task: modifiers.Task) -> bool:
    who = standing.adventurer(turn, character)
    return modifiers.is_senseless(who) or (task.physical and modifiers.is_immobilized(who))


def _check(turn: Turn, character: Character, task: modifiers.Task, how: How) -> Check:
    who = standing.adventurer(turn, character)
    if _unable(turn, character, task):
        with beside("character"):
            modifiers.require_able(who, "try this")
    return checks.check(who, task, turn.book, how.target, how.extra)


def _summary(outcomes: dict[Character, Outcome]) -> str:
    def those(success: bool) -> str:
        return listed(f"{each} ({o.total})" for each, o in outcomes.items() if o.success == success)

    return " ".join(
        f"{word}: {who}." for word, who in (("Passed", those(True)), ("Failed", those(False))) if who
    )


@action("Check", CheckForm)
def check(turn: Turn, rollers: Rollers, task: modifiers.Task) -> None:
    what = f"a check of {task.skills[0]}" if task.skills else "a check"
    turn.reply = _summary(
        {each: rolls.roll(turn, each, _check(turn, each, task, how), what, how) for each, how in rollers}
    )


class SaveForm(PartyRollForm):
    more = ("reason", "needed")
    against = forms.TypedChoiceField(
        label="Against",
        choices=[(kind.value, label) for kind, label in saves.AGAINST.items()],
        coerce=Save,
        initial=Save.GENERAL.value,
        empty_value=Save.GENERAL,
        required=False,
        widget=Chips,
    )
    reason = Text("Name the danger", placeholder="the needle’s poison", required=False)

    def everyone(self) -> list[Character]:
        at_risk = panic.at_risk(self.turn) if self.cleaned_data.get("against") == Save.PANIC else []
        return at_risk or self.turn.members

    def preview(self) -> list[str]:
        against = self.cleaned_data.get("against", Save.GENERAL)
        lines = self.lines(
            {each: saves.prepare(self.turn, each, against, how) for each, how in self.rollers()}
        )
        return [*lines, _FAILURE[against]] if against in _FAILURE else lines


@action("Save", SaveForm)
def save(turn: Turn, rollers: Rollers, against: Save, reason: str) -> None:
    turn.reply = _summary({each: saves.make(turn, each, against, how, reason) for each, how in rollers})


@action("No panic")
def keep_calm(turn: Turn) -> None:
    for each in panic.at_risk(turn):
        vitals.of(turn, each).faced_the_dark = True


class DailyRerollForm(ActionForm):
    submit = "Reroll"
    failed = tapped(lambda turn: vitals.in_play(turn, FailedSave), "It is too late to roll that save again.")
    die = real_die()

    def preview(self) -> list[str]:
        failed = self.cleaned_data.get("failed")
        return (
            [f"{self.turn.character(failed.character_id)}: {describe(rolls.check_of(failed))}"]
            if failed
            else []
        )


@action("Daily reroll", DailyRerollForm)
def daily_reroll(turn: Turn, failed: FailedSave, die: int | None) -> None:
    character = turn.character(failed.character_id)
    if not rolls.has_reroll(turn, character):
        raise Refusal(f"{character} has no reroll left today.")
    outcome = saves.roll_again(turn, failed, die, daily=True)
    turn.reply = _summary({character: outcome})
    if outcome.success and failed.against in rolls.DEADLY:
        clock.spend_unspent(turn)


@action("Keep the reroll")
def keep_reroll(turn: Turn) -> None:
    for failed in turn.rows(FailedSave):
        if failed.against not in rolls.DEADLY:
            turn.world.remove(failed)
