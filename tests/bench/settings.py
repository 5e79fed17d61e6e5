"""The real settings, with the empty view that every figure is compared with."""

from campaign.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.urls"
