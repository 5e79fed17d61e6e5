"""Server-sent events, as bytes."""

import json
from typing import Any

from campaign.live.frames import Frame


def event(name: str, data: dict[str, Any]) -> bytes:
    # JSON escapes line breaks, so no text of a user's can begin an event of its own.
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False, separators=(',', ':'))}\n\n".encode()


def state_event(shown: Frame | None, frame: Frame) -> bytes:
    """What takes a screen from one frame to the next: nothing at all, if they look the same."""
    panels = {
        name: html for name, html in frame.panels.items() if not shown or shown.panels.get(name) != html
    }
    if shown and not panels and frame.revision in (None, shown.revision):
        return b""
    revision = {} if frame.revision is None else {"revision": frame.revision}
    return event("state", {"panels": panels, **revision})


class Update:
    """A channel's newest frame. Screens that show the same older frame share one encoded event."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._encoded: list[tuple[Frame | None, bytes]] = []

    def event_after(self, shown: Frame | None) -> bytes:
        for older, encoded in self._encoded:
            if older is shown:
                return encoded
        encoded = state_event(shown, self.frame)
        self._encoded.append((shown, encoded))
        return encoded
