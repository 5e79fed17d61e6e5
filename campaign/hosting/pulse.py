"""Whether beat is alive, as this process last heard. The relay carries a worker's pulse to the others."""

import math
import time

PATIENCE_SECONDS = 8

_last_heard = -math.inf


def hear() -> None:
    global _last_heard
    _last_heard = time.monotonic()


def beat_is_alive() -> bool:
    return time.monotonic() - _last_heard < PATIENCE_SECONDS
