"""What the GM and the players see, as frozen values. Templates get these, and never a model."""

from campaign.discovery import import_modules

import_modules("campaign.screens.topics")
