"""The parts that a topic can add to the screens, and where it registers them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, Protocol, TypeVar

from campaign.models import Character
from campaign.play import standing
from campaign.play.buttons import Button
from campaign.play.journal import Dice
from campaign.play.turn import Turn
from rules.adventurer import Adventurer

T = TypeVar("T")


class Piece(Hashable, Protocol):
    """A frozen value with its own template, in which it is `it`. Equal pieces are rendered once."""

    template: ClassVar[str]


class Scene:
    """A party to be shown, with what several parts need worked out once."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.members: list[Character] = turn.members

    @cached_property
    def adventurers(self) -> dict[int, Adventurer]:
        return standing.adventurers(self.turn)

    @cached_property
    def moves(self) -> dict[int, standing.Move]:
        return {each.id: standing.move(self.turn, each, self.adventurers[each.id]) for each in self.members}


@dataclass(frozen=True, slots=True)
class Chip:
    """A word beside a character's name. It is the GM's secret unless public. Players never get the button."""

    template: ClassVar[str] = "pieces/chip.html"
    text: str
    tone: str = ""
    public: bool = False
    button: Button | None = None


@dataclass(frozen=True, slots=True)
class Stat:
    """One character's number in a column. Players see it and its reasons."""

    text: str
    tone: str = ""
    reasons: tuple[str, ...] = ()
    button: Button | None = None


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    by_character: Mapping[int, Stat]


@dataclass(frozen=True, slots=True)
class Card:
    """Something that wants the GM's attention, above the party."""

    template: ClassVar[str] = "pieces/card.html"
    heading: str
    title: str = ""
    detail: str = ""
    aside: str = ""
    note: str = ""
    dice: tuple[Dice, ...] = ()
    buttons: tuple[Button, ...] = ()
    tone: str = ""


class Slot(Generic[T]):
    """`@slot(order)` registers a function from a scene to parts. Lower orders come first."""

    def __init__(self) -> None:
        self._providers: list[tuple[int, Callable[[Scene], Iterable[T]]]] = []

    def __call__(
        self, order: int
    ) -> Callable[[Callable[[Scene], Iterable[T]]], Callable[[Scene], Iterable[T]]]:
        def register(provider: Callable[[Scene], Iterable[T]]) -> Callable[[Scene], Iterable[T]]:
            self._providers.append((order, provider))
            self._providers.sort(key=lambda pair: pair[0])
            return provider

        return register

    def fill(self, scene: Scene) -> tuple[T, ...]:
        return tuple(part for _, provider in self._providers for part in provider(scene))


chips: Slot[tuple[int, Chip]] = Slot()  # with the character's id
columns: Slot[Column] = Slot()
cards: Slot[Piece] = Slot()
players_cards: Slot[Piece] = Slot()
tools = {group: Slot[Button]() for group in ("Explore", "Hazard", "Roll", "Meet", "Party", "Log")}
at_places: Slot[tuple[int, Piece]] = Slot()  # with the place's id, for the page of places
