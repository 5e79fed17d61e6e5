"""The last proof of an imported campaign: its screens and its clocks work."""

from django.db import DatabaseError

from campaign.keeping.layout import BadFile
from campaign.models import Campaign, Party
from campaign.play import clock
from campaign.play.turn import Turn
from campaign.play.world import World
from campaign.screens import lists
from campaign.screens.dashboard import dashboard
from campaign.screens.rendering import render_all
from campaign.screens.sheet import sheet
from rules.adventuring.gametime import HOUR


def rehearse(campaign: Campaign) -> None:
    """Show each party and play its next hour, in a world that is then thrown away unwritten."""
    world = World(campaign.pk, campaign.rulebook.revision)
    for party in world.all(Party):
        try:
            _rehearse(Turn(world, party))
        except DatabaseError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {str(error)[:100]}"
            raise BadFile(
                f"The rows of “{party}” do not fit together well enough to play ({cause})."
            ) from error


def _rehearse(turn: Turn) -> None:
    render_all(dashboard(turn))
    if turn.party.archived:
        return
    render_all(sheet(turn))
    lists.party_lists(turn)
    lists.place_lines(turn)
    turn.party.notices = []
    clock.settle(turn)
    clock.advance(turn, HOUR)
