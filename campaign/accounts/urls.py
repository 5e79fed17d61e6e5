from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import views
from campaign.hosting.health import healthz

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-in/<str:token>/", views.sign_in_by_link, name="sign-in-link"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("admin/login/", views.sign_in),  # In place of the admin's own, which knows nothing of links.
    path("healthz", healthz, name="healthz"),
]
