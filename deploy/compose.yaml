# PostgreSQL, two instances and nginx in front of them. Settings come from the file .env beside this one:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > deploy/.env
#   docker compose -f deploy/compose.yaml up --build
name: slotkeeper

x-instance: &instance
  build: ..
  restart: unless-stopped
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://slotkeeper:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/slotkeeper
    BASE_URL: ${BASE_URL:-http://localhost:3000}
    # The instances publish no port, so only containers of this file can reach them.
    TRUST_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    BACKUPS_KEPT: ${BACKUPS_KEPT:-14}
  volumes:
    # Shared, so that there is one set of backups and their logs.
    - files:/data
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: slotkeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=slotkeeper]
      interval: 2s
      retries: 30

  one: *instance
  two: *instance

  proxy:
    image: nginx:stable
    ulimits:
      nofile: 65536
    restart: unless-stopped
    ports:
      - ${LISTEN:-127.0.0.1:3000}:80
    volumes:
      - ./nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      one: { condition: service_healthy, restart: true }
      two: { condition: service_healthy, restart: true }

volumes:
  database:
  files:
