"""Server-sent events, as bytes."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from campaign.live.frames import Frame


def event(name: str, data: dict[str, Any]) -> bytes:
    # JSON escapes line breaks, so no text of a user's can begin an event of its own.
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False, separators=(',', ':'))}\n\n".encode()


def digest(panels: dict[str, str]) -> str:
    """What a page tells its first stream that it came with, so as not to be sent all of it again."""
    return hashlib.blake2b("\0".join(panels.values()).encode(), digest_size=8).hexdigest()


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

    def first_event(self, has: str) -> bytes:
        """For a stream that has just opened, whose page has the panels with this digest."""
        return self._state({}) if has and has == digest(self._frame.panels) else self.event_after(None)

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
        return self._state(panels)

    def _state(self, panels: dict[str, str]) -> bytes:
        revision = {} if self._frame.revision is None else {"revision": self._frame.revision}
        return event("state", {"panels": panels, **revision})
