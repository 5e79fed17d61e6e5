"""What a GM can do. One module per topic, in folders; an action is a form and a plain function."""

from campaign.discovery import import_modules

import_modules(__name__)
