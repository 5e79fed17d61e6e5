from django.db import models

from campaign.models.base import NAME_LENGTH, Row


class Lighting(models.TextChoices):
    DARK = "dark", "Dark"
    SELF_LIT = "self-lit", "Self-lit"
    DAYLIGHT = "daylight", "Daylight"


class Place(Row):
    name = models.CharField(max_length=NAME_LENGTH)
    dangerous = models.BooleanField(default=True)
    lighting = models.CharField(max_length=10, choices=Lighting, default=Lighting.DARK)
    settlement = models.BooleanField(default=False)
    chance = models.PositiveSmallIntegerField("own encounter chance", null=True)
    notes = models.TextField(blank=True)
    archived = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def is_dark(self) -> bool:
        return self.lighting == Lighting.DARK and not self.settlement

    @property
    def needs_no_flame(self) -> bool:
        return self.lighting == Lighting.DAYLIGHT or self.settlement
