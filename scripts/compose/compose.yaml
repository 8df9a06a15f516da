# Two nodes, NATS and a proxy that serves HTTPS. See docs/install.md.
#
#   SITE=play.example.org docker compose -f scripts/compose/compose.yaml up --build
name: handplay

x-node: &node
  build: ../..
  restart: unless-stopped
  environment:
    HANDPLAY_NATS: nats://nats:4222
    HANDPLAY_PUBLIC_URL: https://${SITE:-localhost}
    HANDPLAY_TRUSTED_PROXY: 172.28.80.0/24
    HANDPLAY_TOKEN: ${HANDPLAY_TOKEN:-}
    HANDPLAY_METRICS_TOKEN: ${HANDPLAY_METRICS_TOKEN:-}
    HANDPLAY_LOG_FORMAT: json
  networks: [front, back]
  depends_on:
    nats:
      condition: service_healthy
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # Time to hand its rooms over.
  stop_grace_period: 30s

services:
  node1:
    <<: *node
    volumes: ["node1:/data"]

  node2:
    <<: *node
    volumes: ["node2:/data"]

  nats:
    image: nats:2.12-alpine
    restart: unless-stopped
    command: [--jetstream, --store_dir, /data, --http_port, "8222"]
    volumes: ["nats:/data"]
    networks: [back]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 5s

  proxy:
    image: caddy:2.10-alpine
    restart: unless-stopped
    environment:
      SITE: ${SITE:-localhost}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "proxy:/data"]
    networks: [front]
    depends_on: [node1, node2]

networks:
  front:
    ipam:
      config:
        - subnet: 172.28.80.0/24
  # NATS asks for no password, so only the nodes can reach it.
  back:
    internal: true

volumes:
  node1:
  node2:
  nats:
  proxy:
