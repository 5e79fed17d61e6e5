"""The shapes of JSON columns, and the bounds that play needs beyond a column's type."""

from typing import Any

from django.db.models import Model

from campaign.models import Campaign, Character, Entry, Formation, Party, Ruling
from campaign.models.parties import SPEEDS, WIDEST
from rules.models import Rulebook

DICE = list[tuple[str, list[int], int, str]]
NUMBERS = list[int]
WIDTHS = range(1, WIDEST + 1)

SHAPES: dict[type[Model], dict[str, Any]] = {
    Campaign: {"counters": dict[str, int]},
    Rulebook: {"numbers": dict[str, Any]},
    Party: {
        "width": WIDTHS,
        "room_width": WIDTHS,
        "speed": SPEEDS,
        "notices": list[str],
        "dice_drawn": dict[str, int],
    },
    Formation: {"width": WIDTHS, "order": NUMBERS},
    Character: {"skills": dict[str, int]},
    Entry: {"dice": DICE},
    Ruling: {"dice": DICE},
}
