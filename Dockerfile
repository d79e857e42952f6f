# Any image with Go and a shell will do.
ARG BUILDER=docker.io/library/golang:1.26

# Go cross-compiles, so the builder runs natively whatever the target.
FROM --platform=$BUILDPLATFORM $BUILDER AS build
ARG TARGETOS
ARG TARGETARCH
ARG VERSION
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags="-s -w -X main.version=$VERSION" -o /function-always-ready .

# The function opens no connection and writes no file, so it needs nothing else.
FROM scratch
COPY --from=build /function-always-ready /function-always-ready
USER 2000:2000
EXPOSE 9443 8080
ENTRYPOINT ["/function-always-ready"]
