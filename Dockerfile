# docker build -t handplay . && docker run -p 127.0.0.1:8080:8080 -v handplay:/data handplay
# See docs/install.md.

FROM debian:bookworm-slim AS build
# Set-up brings Go, Node and the libraries, at pinned versions. Debian keeps only the newest version
# of a package, so a pin here would break with the next security update.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates curl g++ \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
ARG HANDPLAY_VERSION=unknown
RUN scripts/install /opt/handplay

FROM debian:bookworm-slim
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data handplay \
 && install -d -o handplay -g handplay /data
# For a NATS server that speaks TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /opt/handplay /usr/local
USER 10001:10001
ENV HANDPLAY_HOME=/data HANDPLAY_HOST=0.0.0.0
WORKDIR /data
VOLUME /data
EXPOSE 8080
# The image has no curl, and bash can ask.
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/${PORT:-8080} && printf 'GET /healthz HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [[ $status == 200 ]]"]
ENTRYPOINT ["handplay"]
CMD ["serve"]
