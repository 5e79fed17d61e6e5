"""What play does to a character's body."""

from django.db import models

from campaign.models.base import NAME_LENGTH, MinuteField
from campaign.models.characters import Character
from campaign.models.parties import PartyRow
from campaign.models.places import Place


class CharacterRow(PartyRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Vitals(CharacterRow):
    """At most one for each character, made when it is first needed."""

    fatigue = models.PositiveSmallIntegerField(default=0)
    endurance = models.PositiveIntegerField("minutes of exertion to the next fatigue", null=True)
    tired_this_run = models.BooleanField(default=False)
    exerts_until: MinuteField[int | None, int | None] = MinuteField(null=True)
    passed_out_at: MinuteField[int | None, int | None] = MinuteField(null=True)
    wakes_at: MinuteField[int | None, int | None] = MinuteField(null=True)

    exhausted = models.BooleanField(default=False)
    spells_spent = models.BooleanField(default=False)
    faced_the_dark = models.BooleanField(default=False)
    panicked = models.BooleanField(default=False)
    rerolled_at: MinuteField[int | None, int | None] = MinuteField(null=True)

    class Meta:
        verbose_name_plural = "vitals"


class NamedCondition(CharacterRow):
    """A condition of the GM's own, or a wound."""

    name = models.TextField()
    modifier = models.SmallIntegerField(default=0)
    scope = models.CharField(max_length=10)
    move_change = models.SmallIntegerField(default=0)
    ends_at: MinuteField[int | None, int | None] = MinuteField(null=True)

    def __str__(self) -> str:
        return self.name


class Infection(CharacterRow):
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    effects = models.JSONField("copies of the rulebook's rows", default=list)
    onset: MinuteField[int, int] = MinuteField()
    ends_at: MinuteField[int, int] = MinuteField()
    showing = models.BooleanField(default=False)


class FailedSave(CharacterRow):
    """Kept until time moves on, so that it can be rolled again."""

    what = models.TextField()
    against = models.CharField(max_length=20)
    modifiers = models.JSONField(default=list)
    target = models.IntegerField()
    public = models.BooleanField(default=False)
    brought = models.PositiveIntegerField("number of the ruling or infection that it brought", null=True)


class Burden(PartyRow):
    """A load beyond full equipment."""

    name = models.TextField()
    penalty = models.PositiveIntegerField("penalty for each", default=1)
    count = models.PositiveIntegerField(default=1)
    # Who carries it. With nobody, it lies at the place.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    place = models.ForeignKey(Place, models.CASCADE, null=True, related_name="+")
    companion = models.PositiveIntegerField("number of the character carried", null=True)

    def __str__(self) -> str:
        return self.name


class Death(CharacterRow):
    minute: MinuteField[int, int] = MinuteField()
    cause = models.TextField(blank=True)
    # The GM is done with the card that offers the gear and the body.
    mourned = models.BooleanField(default=False)
