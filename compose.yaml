# Ghostlap with PostgreSQL. docs/deploying.md says how to use it.
services:
  ghostlap:
    build:
      context: .
      args:
        GHOSTLAP_BASE_PATH: ${GHOSTLAP_BASE_PATH:-}
    environment:
      DATABASE_URL: postgresql://ghostlap@database/ghostlap
      # Apart from the address, so that it can hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD=a long password in a file named .env}
      PUBLIC_URL: ${PUBLIC_URL:-}
      GHOSTLAP_TRUSTED_PROXIES: ${GHOSTLAP_TRUSTED_PROXIES:-}
      GHOSTLAP_ADMIN_TOKEN: ${GHOSTLAP_ADMIN_TOKEN:-}
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - backups:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    # Requests in flight get 25 s to finish.
    stop_grace_period: 45s

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: ghostlap
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server that only sets up a new database does not offer.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "ghostlap"]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  backups:
  database:
