"""How long the light and the food will last."""

from dataclasses import dataclass
from typing import ClassVar

from campaign.play.topics import lights, meals
from campaign.screens.parts import Scene
from rules.adventuring.gametime import DAY, HOUR, at, span
from rules.adventuring.light import while_at_least
from rules.adventuring.rations import full_meals
from rules.wording import count

_FULL_LIGHT = 4 * DAY


@dataclass(frozen=True, slots=True)
class Gauge:
    template: ClassVar[str] = "pieces/gauge.html"
    name: str
    value: str
    percent: int
    note: str
    tone: str


@dataclass(frozen=True, slots=True)
class Supplies:
    template: ClassVar[str] = "dashboard/supplies.html"
    gauges: tuple[Gauge, ...]


def light_gauge(scene: Scene) -> Gauge:
    turn = scene.turn
    stocked = [f"{fuel} for {count(days, 'day')}" for fuel, days in lights.stock(turn).items() if days]
    stock = f"Stock: {', '.join(stocked) or 'none'}."
    if not turn.place.is_dark:
        return Gauge("Light", "Not needed", 100, stock, "faint")
    left = while_at_least(1, lights.lifetimes(turn, lights.burning(turn)))
    if left is None:
        return Gauge("Light", "For ever", 100, stock, "flame")
    if not left:
        return Gauge("Light", "Darkness", 0, stock, "danger")
    note = f"Dark {at(turn.now + left, turn.now)}. {stock}"
    return Gauge(
        "Light", span(left), _share(left, _FULL_LIGHT), note, "danger" if left <= 2 * HOUR else "flame"
    )


def food_gauge(scene: Scene) -> Gauge:
    turn, packs = scene.turn, [each.rations for each in scene.members]
    days, note = full_meals(packs), f"{count(sum(packs), 'ration')}, {count(len(packs), 'mouth')}."
    if turn.place.settlement:
        return Gauge("Food", "Provided", 100, note, "faint")
    if packs and days < 3:
        note += f" Short {at(meals.next_meal(turn) + days * DAY, turn.now)}."
    value = count(days, "day") if days else "Not enough" if sum(packs) else "None"
    return Gauge(
        "Food", value, _share(days, turn.book.numbers.normal_rations), note, "" if days else "danger"
    )


def gauges(scene: Scene) -> tuple[Gauge, ...]:
    return light_gauge(scene), food_gauge(scene)


def _share(part: int, whole: int) -> int:
    return min(100, -(-100 * part // max(whole, 1)))
