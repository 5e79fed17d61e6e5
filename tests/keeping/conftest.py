import pytest
from django.test import Client

from campaign.keeping.members import add_gm
from rules import tables
from rules.store import save_table
from tests.keeping import crowd

LOOT = tables.Table("Loot", "1d4", (tables.Row(1, 3, "[[2d6]] coins"), tables.Row(4, 4, "A “key”")))


@pytest.fixture
def rival(db, django_user_model):
    return django_user_model.objects.create_user("rival", is_staff=True)


@pytest.fixture
def co_gm(table, django_user_model):
    user = django_user_model.objects.create_user("helga", is_staff=True)
    add_gm(table.id, user)
    return user


@pytest.fixture
def as_gm():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def housed(sample):
    """The sample, with a table and a house rule of the GM's own."""
    save_table(sample.campaign.rulebook_id, LOOT)
    sample.house_rule(encounter_chance=35)
    return sample


@pytest.fixture
def crowded(housed):
    """With a row of every kind."""
    housed.arrange(lambda turn: setattr(turn.world.campaign, "seed", "crowded"))
    crowd.add_belongings(housed)
    crowd.add_procedures(housed)
    return housed
