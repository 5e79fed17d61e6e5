# Rushlight for a club: `docker compose up -d`, then `docker compose exec web rushlight login`.
# docs/hosting.md covers HTTPS, scaling, backups and upgrades.
name: rushlight

x-rushlight: &rushlight
  build: .
  init: true
  logging: {driver: local} # Unlike the default, it does not grow without end.
  restart: unless-stopped
  environment:
    RUSHLIGHT_DATABASE_URL: postgres://rushlight@//var/run/postgresql/rushlight
    RUSHLIGHT_REDIS_URL: redis://redis/0
    RUSHLIGHT_URL: ${RUSHLIGHT_URL:-}
  volumes:
    - data:/data
    - socket:/var/run/postgresql
  networks: [private]
  depends_on:
    setup: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  setup:
    <<: *rushlight
    command: [rushlight, setup]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *rushlight
    command: [rushlight, serve, --no-browser]
    deploy:
      replicas: ${RUSHLIGHT_WEBS:-1}
    networks: [private, public]
    ports:
      - ${RUSHLIGHT_PORTS:-8000}:8000
    ulimits:
      nofile: 65536 # One for each open screen.
    # This passes only while beat, Redis, a worker and PostgreSQL all do their part.
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *rushlight
    command: [celery, -A, campaign, worker, --without-gossip, --without-mingle, --without-heartbeat]
    deploy:
      replicas: ${RUSHLIGHT_WORKERS:-1}
    healthcheck:
      test: [CMD-SHELL, "celery -A campaign inspect ping --timeout 5 --destination celery@$$(hostname)"]
      interval: 1m
      start_period: 30s

  beat:
    <<: *rushlight
    command: [celery, -A, campaign, beat]
    healthcheck:
      test: [CMD-SHELL, "celery -A campaign inspect ping --timeout 5 --destination celerybeat@$$(hostname)"]
      interval: 1m
      start_period: 30s

  postgres:
    image: postgres:17
    restart: unless-stopped
    logging: {driver: local}
    environment:
      POSTGRES_USER: rushlight
      # No password to keep or leak: it is on no network, and only these services mount its socket.
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    network_mode: none
    # By TCP, because the socket answers already while a new database is still being made.
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rushlight]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # It holds nothing worth keeping.
    networks: [private]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  public:
  private:
    internal: true

volumes:
  data:
  database:
  socket:
