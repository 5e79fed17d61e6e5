"""Nudges between real processes, with no poll to cover for them."""

from tests.servers import install, redis_server, wait_for

LISTEN = """
import time
from campaign.live import relay
relay.listen(lambda campaign_id: print("heard", campaign_id, flush=True))
time.sleep(300)
"""
NUDGE = """
import time
from campaign.live.hub import nudge
for _ in range(3000):
    nudge(7)
    time.sleep(0.1)
"""


def test_nudges_cross_processes_and_do_again_once_redis_is_back():
    with (
        redis_server() as redis,
        install(RUSHLIGHT_REDIS_URL=redis.url) as hosted,
        hosted.process(["rushlight", "shell", "-c", LISTEN]) as listener,
        hosted.process(["rushlight", "shell", "-c", NUDGE]) as nudger,
    ):
        wait_for(lambda: "heard 7" in listener.output, "a nudge")
        redis.stop()
        wait_for(lambda: "Redis is out of reach" in listener.output, "the outage to be reported")
        redis.start()
        wait_for(lambda: listener.output.endswith("heard 7\n"), "a nudge after the outage")

        assert listener.output.count("Redis is out of reach") == 1
        assert "Traceback" not in nudger.output
