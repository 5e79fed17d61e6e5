from django.urls import path

from campaign.views import npcs, rulebooks

urlpatterns = [
    path("npcs/", npcs.npcs, name="npcs"),
    path("rulebook/", rulebooks.share_rulebook, name="share-rulebook"),
]
