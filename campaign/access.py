"""Who may reach what. Every look-up of a campaign for a request is here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from campaign.accounts.owner import OWNER
from campaign.models import Campaign, Party
from campaign.play.storage import reading
from campaign.play.turn import Turn
from campaign.play.world import World

View = Callable[..., HttpResponse]


def gm_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def campaigns_of(request: HttpRequest) -> QuerySet[Campaign]:
    return Campaign.objects.filter(gms=gm_of(request))


def gms_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    return get_object_or_404(campaigns_of(request), pk=campaign_id)


def owners_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    campaign = gms_campaign(request, campaign_id)
    if campaign.owner_id != request.user.pk:
        raise PermissionDenied
    return campaign


def deleted_campaigns_of(request: HttpRequest) -> QuerySet[Campaign]:
    return Campaign.with_deleted.filter(owner=gm_of(request), deleted_at__isnull=False)


def owns_install(request: HttpRequest) -> bool:
    return gm_of(request).username == OWNER


def install_owners_page(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not owns_install(request):
            raise PermissionDenied
        return view(request, **kwargs)

    return login_required(never_cache(guarded))


@contextmanager
def gms_world(request: HttpRequest, campaign_id: int) -> Iterator[World]:
    """The campaign, if this GM is one of its own. To anyone else it does not exist."""
    try:
        with reading(campaign_id) as world:
            if allowed := request.user.pk in world.gm_ids:
                yield world
    except Campaign.DoesNotExist:
        allowed = False
    if not allowed:
        raise Http404


def party_page(view: View) -> View:
    """For a GM's view that only reads: it gets a Turn in place of the address's two numbers."""

    @wraps(view)
    def opened(request: HttpRequest, campaign_id: int, party_number: int, **kwargs: Any) -> HttpResponse:
        with gms_world(request, campaign_id) as world:
            party = world.find(Party, party_number)
            return view(request, Turn(world, party), **kwargs) if party else redirect(world.campaign)

    return login_required(never_cache(opened))


@contextmanager
def players_world(token: str) -> Iterator[World]:
    campaign_id = Campaign.objects.filter(players_token=token).values_list("pk", flat=True).first()
    if campaign_id is None:
        raise Http404
    with reading(campaign_id) as world:
        yield world
