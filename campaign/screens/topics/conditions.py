"""Chips for fatigue and conditions, and the cards that offer a save against panic or a reroll."""

from collections.abc import Iterator

from campaign.models.health import FailedSave, NamedCondition, Vitals
from campaign.play.buttons import dialog, tap
from campaign.play.topics import fatigue, panic, rolls, vitals
from campaign.play.topics.conditions import MARKS
from campaign.play.turn import Turn
from campaign.screens import parts
from campaign.screens.parts import Card, Chip, Scene
from rules import checks
from rules.adventuring.gametime import span
from rules.book import Save
from rules.wording import percent, signed


@parts.chips(40)
def worn(scene: Scene) -> Iterator[tuple[int, Chip]]:
    for row in scene.turn.rows(Vitals):
        for chip in _chips(scene.turn, row):
            yield row.character_id, chip


def _chips(turn: Turn, row: Vitals) -> Iterator[Chip]:
    this = {"character": turn.character(row.character_id).number}

    def chip(text: str, tone: str, action: str, **values: object) -> Chip:
        return Chip(text, tone, public=True, button=dialog(text, action, this | values))

    if row.wakes_at is not None:
        yield chip("Passed out", "danger", "edit_fatigue")
    if row.fatigue:
        yield chip(f"Fatigue {fatigue.penalty(turn, row.fatigue)}", "danger", "edit_fatigue")
    if row.panicked:
        yield chip(f"Panicked {signed(-turn.book.numbers.confused_penalty)}", "danger", "calm")
    for mark, (label, *_) in MARKS.items():
        if getattr(row, mark):
            yield chip(label, "", "mark_character", mark=mark, clear=True)
    if rolls.used_reroll(turn, row):
        yield Chip("Reroll used")


@parts.chips(45)
def named(scene: Scene) -> Iterator[tuple[int, Chip]]:
    for row in scene.turn.rows(NamedCondition):
        text = f"{row} {signed(row.modifier)}" if row.modifier else row.name
        text += "" if row.ends_at is None else f" · {span(row.ends_at - scene.turn.now)}"
        change = row.modifier or row.move_change
        tone = "danger" if change < 0 else "good" if change else ""
        edit = dialog(text, "edit_condition", {"condition": row.number})
        yield row.character_id, Chip(text, tone, public=True, button=edit)


@parts.cards(35)
def dread(scene: Scene) -> Iterator[Card]:
    turn, against = scene.turn, {"against": Save.PANIC.value}
    if at_risk := panic.at_risk(turn):
        odds = (
            f"{each} {percent(checks.save(scene.adventurers[each.id], Save.PANIC, turn.book).odds)}"
            for each in at_risk
        )
        buttons = (
            tap("Save for each", "save", against),
            dialog("Use my rolls", "save", against),
            tap("No panic", "keep_calm"),
        )
        yield Card("Panic in the dark", detail=f"Chance to keep calm: {', '.join(odds)}.", buttons=buttons)


@parts.cards(34)
def second_chance(scene: Scene) -> Iterator[Card]:
    turn, buttons = scene.turn, []
    for failed in vitals.in_play(turn, FailedSave):
        character = turn.character(failed.character_id)
        if failed.against not in rolls.DEADLY and rolls.has_reroll(turn, character):
            label = f"{character} {percent(rolls.check_of(failed).odds)}"
            buttons.append(dialog(label, "daily_reroll", {"failed": failed.number}))
    if buttons:
        yield Card("Daily reroll?", buttons=(*buttons, tap("Keep it", "keep_reroll")), tone="slim")
