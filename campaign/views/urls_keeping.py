from django.urls import include, path

from campaign.views import home, settings

campaign = [
    path("settings/", settings.settings, name="settings"),
    path("export/", settings.export, name="export"),
    path("invite/", settings.invite, name="invite-co-gm"),
    path("invitations/<number:invitation_id>/withdraw/", settings.withdraw, name="withdraw-co-gm"),
    path("gms/<number:gm_id>/remove/", settings.remove, name="remove-co-gm"),
    path("delete/", settings.delete, name="delete-campaign"),
    path("restore/", settings.restore, name="restore-campaign"),
]

urlpatterns = [
    path("c/<number:campaign_id>/", include(campaign)),
    path("import/", home.import_file, name="import"),
]
