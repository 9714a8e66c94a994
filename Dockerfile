FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# A sub-path, such as /lab, is fixed when the app is built.
ARG GHOSTLAP_BASE_PATH=
RUN npm run build
RUN npm prune --omit=dev --ignore-scripts --no-audit --no-fund && rm -rf .next/cache node_modules/.cache

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/next.config.js ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/.next .next
COPY --from=build /app/public public
COPY --from=build /app/prisma/migrations prisma/migrations
# The app serves the manual.
COPY --from=build /app/docs docs
COPY --from=build /app/examples examples
COPY --from=build /app/README.md /app/CONTRIBUTING.md /app/LICENSE /app/CITATION.cff ./
RUN ln -s /app/bin/ghostlap.js /usr/local/bin/ghostlap && install -d -o node -g node /data
ARG GHOSTLAP_BASE_PATH=
ENV GHOSTLAP_BASE_PATH=$GHOSTLAP_BASE_PATH
USER node
# Without DATABASE_URL, the embedded database is made here. So are backups, unless another path is given.
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --timeout=10s --start-period=60s \
  CMD node -e "fetch('http://127.0.0.1:3000$GHOSTLAP_BASE_PATH/api/v1/health').then(({ ok }) => process.exit(ok ? 0 : 1))"
CMD ["ghostlap", "serve", "--host", "0.0.0.0"]
