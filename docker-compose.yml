# Put POSTGRES_PASSWORD in a .env file beside this one, then run `docker compose up`.
services:
  site:
    build:
      context: .
      dockerfile: config/Dockerfile
    environment:
      DATABASE_URL: postgres://kings_corner@postgres/kings_corner
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD and put it in .env}
      REDIS_URL: redis://redis
      KINGS_CORNER_PUBLIC_URL: ${KINGS_CORNER_PUBLIC_URL:-}
      KINGS_CORNER_TRUSTED_PROXIES: ${KINGS_CORNER_TRUSTED_PROXIES:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - site-data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: kings_corner
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD and put it in .env}
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username kings_corner
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:8
    # Redis carries only news, so it keeps nothing on disk.
    command: ["redis-server", "--save", ""]
    restart: unless-stopped

volumes:
  site-data:
  postgres-data:
