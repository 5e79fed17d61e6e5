"""What each stream shows just now."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from campaign.accounts.sessions import is_signed_in
from campaign.models import Campaign, Party
from campaign.play.storage import reading, revisions_of
from campaign.play.turn import Turn
from campaign.play.world import World
from campaign.screens.dashboard import dashboard
from campaign.screens.header import header
from campaign.screens.rendering import render_all
from campaign.screens.sheet import sheet

_SCREENS = {"sheet": sheet, "dashboard": dashboard, "header": header}


@dataclass(frozen=True)
class Channel:
    """One screen of one party, followed by the players' link or by a GM."""

    campaign_id: int
    party_number: int
    screen: str
    link: str = ""
    gm_id: int | None = None
    session_key: str | None = None


@dataclass(frozen=True)
class Frame:
    panels: dict[str, str]
    # Players get none: it would count the GM's secret actions.
    revision: int | None


def render(channels: Collection[Channel]) -> dict[Channel, Frame | None]:
    """The channels are of one campaign. One that has lost its right gets None."""
    try:
        with reading(next(iter(channels)).campaign_id) as world:

            @cache
            def frame(party_number: int, screen: str) -> Frame | None:
                party = world.find(Party, party_number)
                if party is None or (screen == "sheet" and party.archived):
                    return None
                panels = render_all(_SCREENS[screen](Turn(world, party)))
                return Frame(panels, None if screen == "sheet" else world.campaign.revision)

            return {c: frame(c.party_number, c.screen) if _allowed(world, c) else None for c in channels}
    except Campaign.DoesNotExist:
        return dict.fromkeys(channels)


def versions(campaign_ids: Collection[int]) -> dict[int, object]:
    """A value for each campaign that changes when it or its rulebook does."""
    return dict(revisions_of(campaign_ids))


def _allowed(world: World, channel: Channel) -> bool:
    if channel.screen == "sheet":
        return channel.link == world.campaign.players_token
    signed_out = channel.session_key and not is_signed_in(channel.session_key)
    return channel.gm_id in world.gm_ids and not signed_out
