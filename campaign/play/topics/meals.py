"""The daily meal."""

from collections.abc import Iterator
from functools import partial

from campaign.play import clock
from campaign.play.clock import Due, Order
from campaign.play.turn import Turn
from rules.adventuring import rations
from rules.adventuring.gametime import DAY, next_after
from rules.wording import count, listed


def next_meal(turn: Turn) -> int:
    return next_after(max(turn.now, turn.party.fed_until), DAY, turn.book.numbers.meal_minute)


@clock.timer
def mealtime(turn: Turn) -> Iterator[Due]:
    # In a settlement a meal changes nothing unless someone is hungry, so weeks there cost no events.
    fed_anyway = turn.place.settlement
    if any(each.days_hungry or not fed_anyway for each in turn.members):
        yield Due(next_meal(turn), Order.MEAL, partial(eat, turn), "Meal")


def eat(turn: Turn) -> None:
    members = turn.members
    if turn.place.settlement:
        for each in members:
            each.days_hungry = 0
        turn.tell(f"The party eats at {turn.place}", kind="food")
        return
    shared, hungry = [], []
    for eater, pack in zip(members, rations.meal([each.rations for each in members]), strict=True):
        eater.days_hungry = eater.days_hungry + 1 if pack is None else 0
        if pack is None:
            hungry.append(eater)
            continue
        members[pack].rations -= 1
        if members[pack] is not eater:
            shared.append(f"{members[pack]} feeds {eater}")
    if eaten := len(members) - len(hungry):
        turn.tell(". ".join([f"The party eats {count(eaten, 'ration')}", *shared]), kind="food")
    if hungry:
        turn.tell(f"No food for {listed(hungry)}", kind="hunger")
    if newly := [each for each in hungry if each.days_hungry == 1]:
        turn.notify(f"Hunger. There is no food for {listed(newly)}.")
