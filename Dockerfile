FROM node:24-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
# With no prebuilt SQLite to be had, it compiles against the image's own Node headers.
RUN npm ci --ignore-scripts && JOBS=max npm_config_nodedir=/usr/local npm rebuild better-sqlite3
COPY tsconfig.json tsconfig.build.json ./
COPY packaging/build.mjs packaging/
COPY src src
COPY migrations migrations
COPY .well-known-templates .well-known-templates
# Copies keep the checkout's modes, and the server runs as another user.
RUN npm run build && npm prune --omit=dev --ignore-scripts && chmod -R a+rX package.json migrations .well-known-templates

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/migrations migrations
COPY --from=build /app/.well-known-templates .well-known-templates
COPY --from=build /app/dist dist

# The user's ids are chosen at run time, so any user may create a folder here. The server's own is private.
RUN install -d -m 1777 /state && ln -s /app/dist/cli/main.js /usr/local/bin/vaultgate
VOLUME /state
ENV NODE_ENV=production \
    VAULTGATE_STATE_DIR=/state/vaultgate \
    CHATGPT_FACADE_HOST=0.0.0.0 \
    CHATGPT_FACADE_PORT=3020
USER node
EXPOSE 3020
HEALTHCHECK --start-period=30s --timeout=10s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.CHATGPT_FACADE_PORT}/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["vaultgate"]
CMD ["serve"]
