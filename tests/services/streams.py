"""Reads a real server's event stream, as a browser would."""

import json
from contextlib import contextmanager
from itertools import islice


@contextmanager
def events(client, url):
    with client.stream("GET", url) as response:
        assert response.status_code == 200
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield parse(response.iter_lines())


def parse(lines):
    name = None
    for line in lines:
        field, _, value = line.partition(": ")
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)


def next_event(stream, wanted, within=20):
    """The data of the next event of this name. Pings keep coming, so the search is bounded."""
    found = next((data for name, data in islice(stream, within) if name == wanted), None)
    assert found is not None, f"No {wanted} event came."
    return found
