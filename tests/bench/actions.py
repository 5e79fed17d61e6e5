"""Every action. Those that need a scene, such as a fight, are found by playing on from the others."""

import random

from campaign.actions.registry import ACTIONS
from campaign.models import Party
from campaign.play.storage import reading
from campaign.play.turn import Turn
from campaign.screens.dashboard import dashboard
from campaign.screens.rendering import render_all
from tests.bench import campaigns
from tests.bench.bench import compare
from tests.monkey import buttons, fill_in

DEPTH = 4
# Timed among the taps.
_ELSEWHERE = {"undo", "redo"}


def run(bench):
    # Copies of their own, since not every action can be undone.
    sample, large = campaigns.sample(bench.owner), campaigns.large(bench.owner)
    routes = find_routes(bench, sample)
    small = {name: timed(bench, sample, route) for name, route in routes.items()}
    big = {name: timed(bench, large, route) for name, route in find_routes(bench, large).items()}
    slowest_first = sorted((name for name in routes if small[name]), key=lambda name: -small[name].ratio)
    compare("Action", [(name, small[name], big.get(name)) for name in slowest_first])
    missed = sorted(ACTIONS.keys() - set(slowest_first) - _ELSEWHERE)
    print(f"\n{len(slowest_first)} timed. Not reached: {', '.join(missed) or 'none'}.")


def find_routes(bench, table):
    """For each action, the moves that lead to it, itself last. A move is a name, its values and a seed."""
    routes, frontier = {}, [()]
    for _ in range(DEPTH):
        found = []
        for route in frontier:
            start = bench.last_step(table)
            if all(play(bench, table, move) for move in route):
                found += [(*route, move) for move in new_moves(bench, table, routes, route)]
            rewind(bench, table, start)
        frontier = found
    return routes


def new_moves(bench, table, routes, route):
    with reading(table.id) as world:
        offered = buttons("".join(render_all(dashboard(Turn(world, world.find(Party, 1)))).values()))
    start = bench.last_step(table)
    for name, values in [*offered, *((name, {}) for name in ACTIONS)]:
        for seed in range(4):
            move = (name, values, seed)
            if name not in routes and name not in _ELSEWHERE and play(bench, table, move):
                routes[name] = (*route, move)
                if bench.last_step(table) != start:
                    rewind(bench, table, start)
                    yield move


def data_for(table, move):
    """The dialog as it opens, with seed 0; with others, partly filled in at random."""
    name, values, seed = move
    with reading(table.id) as world:
        turn = Turn(world, world.find(Party, 1))
        data = fill_in(turn, name, values, random.Random(seed), whim=seed)
        return dict(data.lists()) if ACTIONS[name].form(turn, data).is_valid() else None


def play(bench, table, move):
    data = data_for(table, move)
    return data is not None and bench.tap(table, move[0], data)


def rewind(bench, table, step):
    while bench.last_step(table) != step:
        bench.undo(table)


def timed(bench, table, route):
    start, times = bench.last_step(table), None
    if (
        all(play(bench, table, move) for move in route[:-1])
        and (data := data_for(table, route[-1])) is not None
    ):
        times = bench.repeat(table, route[-1][0], data, 7)
    rewind(bench, table, start)
    return times
