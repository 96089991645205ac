# `docker compose up` serves http://localhost:8000. For the internet, first put
# KINGS_CORNER_PUBLIC_URL=https://your.domain in a .env file beside this one.

x-image: &image
  build:
    context: .
    dockerfile: config/deploy/Dockerfile

x-app: &app
  <<: *image
  environment:
    DATABASE_URL: postgres://kings_corner@postgres/kings_corner
    PGPASSFILE: /secrets/pgpass
    REDIS_URL: redis://redis
    KINGS_CORNER_PUBLIC_URL: ${KINGS_CORNER_PUBLIC_URL:-}
    KINGS_CORNER_EMAIL_URL: ${KINGS_CORNER_EMAIL_URL:-}
    KINGS_CORNER_EMAIL_FROM: ${KINGS_CORNER_EMAIL_FROM:-}
    # No port of the site's is published, so only Caddy can reach it from these.
    KINGS_CORNER_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    KINGS_CORNER_METRICS: 0.0.0.0:9100
    KINGS_CORNER_LOG_LEVEL: info
  volumes:
    - site-data:/data
    - secrets:/secrets:ro

x-lasting: &lasting
  restart: unless-stopped
  logging:
    driver: local

x-site: &site
  <<: [*app, *lasting]
  depends_on:
    migrate:
      condition: service_completed_successfully
  healthcheck:
    test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    timeout: 8s
    start_period: 30s

services:
  caddy:
    <<: *lasting
    image: caddy:2
    # Caddy would take a slash at the end of the URL to mean "only the home page".
    command:
      - sh
      - -c
      - KINGS_CORNER_PUBLIC_URL=$${KINGS_CORNER_PUBLIC_URL%/} exec caddy run --config /etc/caddy/Caddyfile
    environment:
      KINGS_CORNER_PUBLIC_URL: ${KINGS_CORNER_PUBLIC_URL:-}
      # To add a process, copy site-2 below and name it here.
      PROCESSES: site-1:8000 site-2:8000
    ports:
      - 127.0.0.1:8000:8000
      - "80:80"
      - "443:443"
    volumes:
      - ./config/deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      site-1:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8000/healthz"]
      interval: 30s

  site-1: *site
  site-2: *site

  migrate:
    <<: *app
    command: ["kings-corner", "prepare"]
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  password:
    <<: *image
    command: ["sh", "/app/bin/make-database-password", "/secrets"]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - secrets:/secrets

  postgres:
    <<: *lasting
    image: postgres:17
    # A failed statement would otherwise be logged with its cards.
    command: ["postgres", "-c", "log_min_error_statement=panic", "-c", "log_error_verbosity=terse"]
    environment:
      POSTGRES_USER: kings_corner
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - postgres-data:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      password:
        condition: service_completed_successfully
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username kings_corner
      interval: 2s
      retries: 30

  redis:
    <<: *lasting
    image: redis:8
    # Redis carries only updates that may be lost, so it keeps nothing on disk.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

volumes:
  certificates:
  postgres-data:
  secrets:
  site-data:
