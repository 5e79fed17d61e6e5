"""Sets games up. These run inside an install, by `Install.call`."""

from functools import cache
from itertools import count
from types import SimpleNamespace

from django.contrib.auth.models import User

from campaign.accounts.links import sign_in_path
from campaign.actions.campaigns import start_campaign
from campaign.play import fate
from campaign.play.storage import changing
from campaign.play.turn import Turn
from rules.adventuring.gametime import HOUR

START = 8 * HOUR
SPEED = 1200  # An hour's check in every third tick.


def games(how_many):
    owner = User.objects.get()
    return [_game(owner) for _ in range(how_many)]


def _game(owner):
    campaign = start_campaign(owner, "Under strain")
    with changing(campaign.pk) as world:
        (party,) = world.parties
        keep_quiet(Turn(world, party), range(START + HOUR, 500 * HOUR, HOUR))
        party.minute, party.running, party.speed = START, True, SPEED
    return {
        "id": campaign.pk,
        "dashboard": party.get_absolute_url(),
        "sheet": campaign.sheet_path,
        "sign_in": sign_in_path(owner, party.get_absolute_url()),
    }


def keep_quiet(turn, minutes):
    """Choose dice with which the checks in these minutes are rolled, but never stop the clock."""
    turn.place.chance = 1
    turn.world.campaign.seed = _quiet_seed(turn.party.number, minutes)


@cache
def _quiet_seed(party_number, minutes):
    def check(seed, minute):
        return fate.draw(
            seed, SimpleNamespace(number=party_number, minute=minute, dice_drawn={}), "check", 100
        )

    return next(seed for seed in map(str, count()) if all(check(seed, minute) > 1 for minute in minutes))
