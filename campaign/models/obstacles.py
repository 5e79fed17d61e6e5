from django.db import models

from campaign.models.base import Row
from campaign.models.parties import Party
from campaign.models.places import Place


class Barrier(Row):
    """An obstacle that has come up, copied from the rulebook."""

    place = models.ForeignKey(Place, models.CASCADE, related_name="+")
    pinned = models.BooleanField(default=False)
    faced_by = models.ForeignKey(Party, models.SET_NULL, null=True, related_name="+")

    name = models.TextField()
    description = models.TextField(blank=True)
    dice = models.JSONField(default=list)
    procedure = models.CharField(max_length=20)
    skill = models.TextField(blank=True)
    target = models.IntegerField()
    save_against = models.CharField(max_length=20)
    feet = models.PositiveIntegerField(default=0)
    minutes = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "obstacle"

    def __str__(self) -> str:
        return self.name


class ObstacleRound(Row):
    """A campaign has at most one."""

    seen = models.JSONField("keys, or else names, of the obstacles that have come up", default=list)
