# Settings come from .env; see docs/publishing.md.
name: vaultgate

services:
  vaultgate:
    build: .
    # The vault's owner, so that new notes belong to them.
    user: "${PUID:-1000}:${PGID:-1000}"
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    env_file:
      - path: .env
        required: false
    environment:
      # The host's path is kept, because Obsidian links name a vault by its folder.
      OBSIDIAN_VAULT_PATH: &vault "/host/${OBSIDIAN_VAULT_PATH:-}"
      VAULTGATE_STATE_DIR: /state/vaultgate
      CHATGPT_FACADE_HOST: 0.0.0.0
      CHATGPT_FACADE_PORT: "${CHATGPT_FACADE_PORT:-3020}"
      TZ: "${TZ:-UTC}"
      # That one is for the sidecar alone.
      TS_AUTHKEY: ""
    ports:
      # Loopback only: Docker's published ports bypass most host firewalls.
      - "127.0.0.1:${CHATGPT_FACADE_PORT:-3020}:${CHATGPT_FACADE_PORT:-3020}"
    volumes:
      - type: bind
        source: "${OBSIDIAN_VAULT_PATH:?put the folder of your vault in .env}"
        target: *vault
        bind:
          # A mistyped path is an error, not a new and empty vault.
          create_host_path: false
      - state:/state
    logging:
      # This driver rotates its files; the default one does not.
      driver: local

  # Publishes the facade through Funnel, as a machine of its own: docker compose --profile tailscale up
  tailscale:
    profiles: [tailscale]
    image: tailscale/tailscale:stable
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on: [vaultgate]
    environment:
      TS_AUTHKEY: "${TS_AUTHKEY:-}"
      TS_AUTH_ONCE: "true"
      TS_HOSTNAME: "${TS_HOSTNAME:-vaultgate}"
      TS_STATE_DIR: /var/lib/tailscale
      TS_SERVE_CONFIG: /config/funnel.json
    configs:
      - source: funnel
        target: /config/funnel.json
    volumes:
      - tailscale:/var/lib/tailscale
    logging:
      driver: local

configs:
  funnel:
    # Tailscale puts the machine's name in place of TS_CERT_DOMAIN.
    content: |
      {
        "TCP": { "443": { "HTTPS": true } },
        "Web": {
          "$${TS_CERT_DOMAIN}:443": { "Handlers": { "/": { "Proxy": "http://vaultgate:${CHATGPT_FACADE_PORT:-3020}" } } }
        },
        "AllowFunnel": { "$${TS_CERT_DOMAIN}:443": true }
      }

volumes:
  state:
  tailscale:
