from campaign.discovery import import_modules
from campaign.models.base import Campaign, MinuteField, Row
from campaign.models.characters import Character, Status
from campaign.models.history import Entry, Receipt, Step
from campaign.models.lights import Light
from campaign.models.parties import Formation, Party, PartyRow, Rest
from campaign.models.places import Lighting, Place
from campaign.models.rulings import Ruling

__all__ = [
    "Campaign",
    "Character",
    "Entry",
    "Formation",
    "Light",
    "Lighting",
    "MinuteField",
    "Party",
    "PartyRow",
    "Place",
    "Receipt",
    "Rest",
    "Row",
    "Ruling",
    "Status",
    "Step",
]

import_modules(__name__)
