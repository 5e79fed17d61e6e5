from django.db import models

from rules.models.base import Rulebook
from rules.models.fields import DiceWithin, flag, formula


class Table(models.Model):
    """A random table of the GM's own. Other tables link to it by name."""

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="tables", editable=False)
    name = models.CharField(max_length=200)
    formula = formula("dice", DiceWithin(), "Any dice, such as 1d20, 2d6, d66, d% or 1d6-3.", "")
    loose = flag("gaps and overlaps are meant", "All matching rows come up, and a gap rolls again.")

    rulebook_id: int

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class TableRow(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="rows")
    low = models.IntegerField()
    high = models.IntegerField()
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text
