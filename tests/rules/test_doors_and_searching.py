from fractions import Fraction

import pytest

from rules.adventurer import Adventurer, Load
from rules.adventuring.doors import try_door
from rules.adventuring.searching import require_searching_pace, search
from tests.rules.cast import ANYONE, BOOK, house, ill, named, rolls, row

ACID, KICK, PICKING = (row("door_methods", key) for key in ("acid", "kick", "pick-the-lock"))


def test_only_picking_acid_and_knock_are_quiet():
    quiet = [method.name for method in BOOK.door_methods.values() if not method.noisy]

    assert quiet == ["Pick the lock", "Acid", "Knock and Lock"]


def test_forcing_is_physical_and_picking_is_not():
    who = Adventurer(strength=2, skills={"Lock picking": 3}, loads=(Load("Sack"),))

    assert named(try_door(who, KICK, BOOK).check.modifiers) == [("Strength", 2), ("Sack", -1)]
    assert named(try_door(who, PICKING, BOOK).check.modifiers) == [("Lock picking", 3)]


def test_acid_opens_nothing_but_helps_every_later_try_once():
    acid = try_door(ANYONE, ACID, BOOK, weakened=4)
    etched = acid.roll(rolls())
    kick = try_door(ANYONE, KICK, BOOK, weakened=etched.weakened)
    failed = kick.roll(rolls(5))

    assert (acid.odds, etched.opened, etched.weakened) == (0, False, 4)
    assert (failed.opened, failed.weakened) == (False, 4)
    assert kick.roll(rolls(6)).opened
    assert kick.odds == Fraction(3, 4)


def test_a_bomb_always_works():
    bomb = try_door(ANYONE, row("door_methods", "bomb"), BOOK, target=20)

    assert (bomb.odds, bomb.roll(rolls()).opened) == (1, True)


def test_the_party_searches_with_its_best_after_penalties():
    party = [Adventurer(skills={"Search": 5}, in_the_dark=True), Adventurer(skills={"Search": 2})]
    looking = search(party, BOOK)

    assert looking.roll(rolls(13)).finders == [1]
    assert not looking.roll(rolls(12)).found
    assert looking.odds == Fraction(2, 5)


def test_the_long_way_rolls_for_everyone_who_is_able():
    looking = search([ANYONE, ill(12), ANYONE], house(search_for_each=True))

    assert looking.roll(rolls(15), given=[14]).finders == [2]
    assert looking.odds == 1 - Fraction(7, 10) ** 2


def test_the_helpless_neither_search_nor_open_doors():
    with pytest.raises(ValueError, match="Nobody"):
        search([ill(12)], BOOK)
    with pytest.raises(ValueError, match="has passed out"):
        try_door(Adventurer(passed_out=True), KICK, BOOK)


def test_searching_on_the_move_needs_a_slow_pace():
    require_searching_pace(row("paces", "cautious"), BOOK)
    with pytest.raises(ValueError, match="Slow to Crawl or Cautious"):
        require_searching_pace(row("paces", "normal"), BOOK)
