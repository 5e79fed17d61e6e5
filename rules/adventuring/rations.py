"""Rations: who eats from whose pack."""

from collections.abc import Sequence


def meal(packs: Sequence[int], mouths: int | None = None) -> list[int | None]:
    """For each mouth, the pack that feeds it: its own, then the fullest. None goes hungry.

    With `mouths`, only the owners of that many packs eat, counting from the first.
    """
    own = packs[:mouths]
    left = [*(max(pack - 1, 0) for pack in own), *packs[len(own) :]]
    sources: list[int | None] = []
    for mouth, pack in enumerate(own):
        if pack:
            sources.append(mouth)
        elif any(left):
            fullest = left.index(max(left))
            left[fullest] -= 1
            sources.append(fullest)
        else:
            sources.append(None)
    return sources


def share_evenly(packs: Sequence[int]) -> list[int]:
    each, extra = divmod(sum(packs), len(packs))
    return [each + (index < extra) for index in range(len(packs))]


def full_meals(packs: Sequence[int]) -> int:
    """How many more meals feed everyone."""
    return sum(packs) // len(packs) if packs else 0
