from django.urls import path

from campaign.views import journal

urlpatterns = [path("journal/", journal.journal, name="journal")]
