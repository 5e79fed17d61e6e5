from campaign.discovery import import_modules

import_modules("campaign.play.topics")
