"""Why time has stopped, and what is left of it."""

from collections.abc import Iterator

from campaign.models import Rest
from campaign.play import engagements
from campaign.play.buttons import Button, tap
from campaign.play.topics import lights, rests
from campaign.play.turn import Turn
from campaign.screens import parts
from campaign.screens.parts import Card, Scene
from rules.adventuring.gametime import span
from rules.adventuring.light import Sight


def time_left(turn: Turn) -> str:
    if not (minutes := rests.left_to_play(turn)):
        return ""
    left = span(minutes, exact=True)
    return f"{Rest(turn.party.rest).label} stopped · {left} left" if turn.party.rest else f"{left} unspent"


@parts.cards(0)
def archived(scene: Scene) -> Iterator[Card]:
    party = scene.turn.party
    if party.archived and not party.has_rejoined:
        restore = tap("Restore", "restore_party", {"party": party.number}, tone="main")
        yield Card(
            "Archived", detail=f"{party} is out of play, and hidden from the phones.", buttons=(restore,)
        )


@parts.cards(30)
def stopped(scene: Scene) -> Iterator[Card]:
    turn, party = scene.turn, scene.turn.party
    told = " ".join(filter(None, [*party.notices, party.paused_because]))
    busy = party.rest_broken_off and engagements.current(turn)
    left = "" if turn.open_rulings or busy else time_left(turn)
    if not told and not left:
        return
    buttons = [tap("Relight", "relight")] if told and lights.sight(turn) == Sight.DARK else []
    if left:
        buttons += _ways_on(turn)
    if told:
        buttons.append(tap("OK", "clear_notice", key="k"))
    heading = "Notice" if told else "Time stopped"
    yield Card(
        heading, detail=told or left, aside=left if told else "", buttons=tuple(buttons), tone="notice"
    )


def _ways_on(turn: Turn) -> list[Button]:
    resume = tap("Resume", "resume", key="g", tone="main")
    if turn.party.rest:
        return [resume, tap("Start over", "restart_rest"), tap("Give up the rest", "stop_here")]
    return [resume, tap("Stop here", "stop_here")]
