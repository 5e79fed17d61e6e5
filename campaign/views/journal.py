"""A party's whole journal, a page at a time."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.access import party_page
from campaign.models.base import row_id
from campaign.play.journal import entries
from campaign.play.turn import Turn
from campaign.screens.journal import Journal, lines
from campaign.views.pages import page

PAGE = 200


class PageForm(forms.Form):
    before = forms.IntegerField(min_value=1, max_value=2**32 - 1)


@party_page
def journal(request: HttpRequest, turn: Turn) -> HttpResponse:
    found, form = entries(turn.party, players=False), PageForm(request.GET)
    if form.is_valid():
        found = found.filter(id__lt=row_id(turn.party.campaign_id, form.cleaned_data["before"]))
    shown = list(found[: PAGE + 1])
    older = shown[PAGE - 1].number if len(shown) > PAGE else None
    journal = Journal(tuple(lines(shown[:PAGE])))
    return page(request, turn, "journal.html", journal=journal, older=older, paged=form.is_valid())
