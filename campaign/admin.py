"""Play state in the admin, for looking only: every change must go through the runner."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from campaign.models import Campaign, Row
from rules.admin.parts import GmAdmin

MOST_COLUMNS = 7


def _campaigns_of(request: HttpRequest) -> models.QuerySet[Campaign]:
    return Campaign.objects.filter(gms=request.user.pk)


class OwnCampaigns(admin.SimpleListFilter):
    """The stock filter would list every GM's campaigns."""

    title = parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(campaign.pk), campaign.name) for campaign in _campaigns_of(request)]

    def queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> models.QuerySet[Any]:
        if self.value() is None:
            return queryset
        return queryset.filter(campaign__in=[pk for pk, _ in self.lookup_choices if pk == self.value()])


class RowAdmin(GmAdmin):
    list_filter = [OwnCampaigns]
    lookups = {"campaign"}
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return super().get_queryset(request).filter(campaign__in=_campaigns_of(request))

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        plain = (field for field in self.opts.fields if not field.is_relation and not field.primary_key)
        short = [field.name for field in plain if not isinstance(field, models.JSONField)]
        return ["number", "campaign", *short[:MOST_COLUMNS]]

    def get_list_display_links(self, request: HttpRequest, list_display: Any) -> list[Any]:
        return [list_display[0], *list_display[2:3]]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission


admin.site.register([model for model in apps.get_models() if issubclass(model, Row)], RowAdmin)
