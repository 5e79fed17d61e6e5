"""The services of docker-compose.yml as local processes, each run with its own command."""

import re
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.servers import BIN, Install, Process, Server, install, postgresql, redis_server, wait_for

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


@dataclass(frozen=True)
class Club:
    install: Install
    postgres: Process
    redis: Process
    webs: list[Server]
    workers: list[Process]
    beat: Process

    def passes_health_check(self, service, web=0):
        kind, *words = SERVICES[service]["healthcheck"]["test"]
        words = [re.sub(r":8000\b", f":{self.webs[web].port}", word).replace("$$", "$") for word in words]
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
        env = self.install.env | {"PATH": f"{BIN}:{self.install.env['PATH']}"}
        return subprocess.run(command, cwd=self.install.folder, env=env, capture_output=True).returncode == 0

    def wait_for_health(self, status=200):
        for web in self.webs:
            with web.client() as client:
                wait_for(lambda: client.get("/healthz").status_code == status, f"/healthz to give {status}")


@contextmanager
def club(webs=2, workers=2, *, fsync=False):
    with ExitStack() as stack:
        start = stack.enter_context
        postgres, redis = start(postgresql(fsync=fsync)), start(redis_server())
        shared = start(install(RUSHLIGHT_DATABASE_URL=postgres.url, RUSHLIGHT_REDIS_URL=redis.url))
        shared.run(*SERVICES["setup"]["command"][1:]).check_returncode()
        running = Club(
            shared,
            postgres,
            redis,
            workers=[start(shared.process(SERVICES["worker"]["command"])) for _ in range(workers)],
            beat=start(shared.process(SERVICES["beat"]["command"])),
            webs=[start(Server(SERVICES["web"]["command"], shared)) for _ in range(webs)],
        )
        running.wait_for_health()
        yield running
