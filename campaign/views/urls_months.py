from django.urls import path

from campaign.views import handouts, journal

urlpatterns = [
    path("journal/", journal.journal, name="journal"),
    path("recap/", journal.recap, name="recap"),
    path("players/", handouts.players_view, name="players-view"),
    path("paper/", handouts.paper, name="paper"),
]
