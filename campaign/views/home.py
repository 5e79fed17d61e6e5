"""The first page: the GM's campaigns, a new one, or the sample."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import campaigns_of, gm_of, gms_world
from campaign.actions.campaigns import start_campaign
from campaign.actions.fields import Text
from campaign.actions.sample import ensure_sample
from campaign.models import Party


class CampaignForm(forms.Form):
    name = Text("Name of the campaign", placeholder="Under the Salt Marsh")


@login_required
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        started = start_campaign(gm_of(request), form.cleaned_data["name"])
        return redirect(f"{started.get_absolute_url()}#make_party")
    campaigns = campaigns_of(request).order_by(F("last_action_at").desc(nulls_last=True))
    return render(request, "home.html", {"form": form, "campaigns": campaigns})


@login_required
@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return redirect(ensure_sample(gm_of(request)))


@login_required
def campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    with gms_world(request, campaign_id) as world:
        return redirect((world.parties or world.all(Party))[0])
