"""Adds to the sample every kind of row that it lacks."""

from campaign.actions.checks import save
from campaign.actions.expedition.lights import set_down
from campaign.actions.expedition.loads import carry, move_load, take_load
from campaign.actions.fighting.fleeing import flee
from campaign.actions.hazards.falls import fall
from campaign.actions.hazards.obstacles import roll_obstacle
from campaign.actions.hazards.swimming import swim
from campaign.actions.health.conditions import add_condition, mark_character
from campaign.actions.health.death import declare_death
from campaign.actions.meetings.companions import npc_joins
from campaign.actions.meetings.encounters import choose
from campaign.actions.tables import roll_table, set_place_tables
from campaign.models import Light
from campaign.models.health import Burden
from campaign.models.meals import EarlyMeal
from campaign.models.npcs import Npc
from tests.actions.fighting import begin, fight, swing


def add_belongings(table):
    """All that a party can take through a split."""
    own = table.campaign.rulebook.tables.earliest("pk").pk
    table.do(npc_joins, npc=table.rows(Npc)[0], rations=2)
    table.do(declare_death, character=table["Ilsabet"])
    table.do(carry, character=table["Marta"], companion=table["Ilsabet"])
    table.do(take_load, character=table["Oswin"], kind=table.entry("load_kinds", "treasure"), count=2)
    table.do(move_load, burden=table.rows(Burden)[-1], count=1)
    table.do(set_down, light=table.rows(Light)[0])
    table.do(add_condition, character=table["Wren"], name="Blessed", modifier=2, minutes=500)
    table.do(mark_character, character=table["Oswin"], mark="exhausted")
    table.do(set_place_tables, place=table.turn.place, **{f"threat_{min(table.book.threats)}": own})
    table.do(roll_table, table=own)
    table.do(roll_obstacle)
    table.do(swim, character=table["Wren"])
    add_what_a_minute_clears(table)
    table.arrange(lambda turn: turn.add(EarlyMeal(character_id=table["Pip"].id)))


def add_what_a_minute_clears(table):
    table.do(fall, character=table["Brannoc"], feet=20, die=2, damage=1)
    table.do(save, character=table["Pip"], die=1)


def add_procedures(table):
    begin(table)
    swing(table, "Brannoc", "Orc 1")
    table.do(flee, fight=fight(table), characters=[table["Brannoc"]], flees="party")
    table.do(choose, other="A pilgrim")
    add_what_a_minute_clears(table)
