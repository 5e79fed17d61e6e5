"""Screens and GMs on bare sockets, since they share the machine with the server that they measure."""

import asyncio
import re
import secrets
import time

from rules.adventuring.gametime import DAY, HOUR

CLOCK = re.compile(r'role=\\"timer\\">Day (\d+) · (\d\d):(\d\d)'.encode())
CSRF = secrets.token_hex(16)
TAP_MINUTES = 10


def request(method, path, session="", body="", **headers):
    cookie = f"rushlight_session={session}; csrftoken={CSRF}"
    headers |= {"Host": "127.0.0.1", "Content-Length": len(body)} | ({"Cookie": cookie} if session else {})
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode()


class Screen(asyncio.Protocol):
    """One event stream. `readings` holds each minute that its clock showed, and when."""

    def __init__(self, campaign_id, asking):
        self.campaign_id, self._asking = campaign_id, asking
        self.readings = []
        self.broken = False
        self.opened = asyncio.Event()
        self._unread = b""

    def connection_made(self, transport):
        self.transport = transport
        transport.write(self._asking)

    def data_received(self, data):
        whole, _, self._unread = (self._unread + data).rpartition(b"\n\n")
        for day, hour, minute in CLOCK.findall(whole):
            self.readings.append(((int(day) - 1) * DAY + int(hour) * HOUR + int(minute), time.time()))
            self.opened.set()

    def connection_lost(self, error):
        self.broken = True

    def showed(self, minute):
        """When its clock reached this minute, if it did."""
        return next((when for shown, when in self.readings if shown >= minute), None)


class Tapper:
    """A GM who taps once a second. A tap's time runs from when it was due, so a slow one delays the next."""

    def __init__(self, campaign_id, port, session):
        self.campaign_id, self._port, self._session = campaign_id, port, session
        self.acknowledged, self.seconds, self.errors = [], [], 0

    async def play(self, start, end):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        try:
            for second in range(round(end - start)):
                await asyncio.sleep(start + second - time.time())
                if time.time() > end + 1:
                    break
                await asyncio.wait_for(self._tap(reader, writer), 30)
                self.seconds.append(time.time() - start - second)
        except (OSError, EOFError, TimeoutError):
            self.errors += 1
        finally:
            writer.close()

    async def _tap(self, reader, writer):
        key = secrets.token_hex(8)
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": CSRF,
            "Idempotency-Key": key,
        }
        path = f"/c/{self.campaign_id}/1/do/advance/"
        writer.write(request("POST", path, self._session, f"minutes={TAP_MINUTES}", **headers))
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head, re.IGNORECASE)[1]))
        if head.startswith(b"HTTP/1.1 200"):
            self.acknowledged.append(key)
        else:
            self.errors += 1
