"""Server-sent events, as bytes."""

import json
from dataclasses import dataclass
from typing import Any

from campaign.live.frames import Frame


def event(name: str, data: dict[str, Any]) -> bytes:
    # JSON escapes line breaks, so no text of a user's can begin an event of its own.
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False, separators=(',', ':'))}\n\n".encode()


@dataclass(frozen=True, slots=True)
class Shown:
    """What a screen has been sent. It keeps each panel's hash, since the HTML would outweigh the stream."""

    hashes: dict[str, int]
    revision: int | None


class Update:
    """A channel's newest frame. Screens that show the same older frame share one encoded event."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._encoded: list[tuple[Shown | None, bytes]] = []
        self.shown = Shown({name: hash(html) for name, html in frame.panels.items()}, frame.revision)

    def event_after(self, older: Shown | None) -> bytes:
        """What takes a screen to this frame: nothing at all, if they look the same."""
        for known, encoded in self._encoded:
            if known is older:
                return encoded
        encoded = self._encode(older)
        self._encoded.append((older, encoded))
        return encoded

    def _encode(self, older: Shown | None) -> bytes:
        frame, hashes = self._frame, older.hashes if older else {}
        panels = {name: html for name, html in frame.panels.items() if hashes.get(name) != hash(html)}
        if older and not panels and frame.revision in (None, older.revision):
            return b""
        revision = {} if frame.revision is None else {"revision": frame.revision}
        return event("state", {"panels": panels, **revision})
