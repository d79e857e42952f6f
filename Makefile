# docs/developing.md describes these targets.
VERSION ?= v0.0.0-dev
ENGINE ?= $(shell docker info >/dev/null 2>&1 && echo docker || echo buildah)
ARCHS := amd64 arm64
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
FUZZTIME ?= 3m
FUZZ := go test -run '^$$' -fuzztime $(FUZZTIME) -fuzzminimizetime 1s -fuzz

export BIN := $(CURDIR)/.bin
ifndef KUBEBUILDER_ASSETS
export KUBEBUILDER_ASSETS := $(BIN)/kubernetes/bin
KUBERNETES := .bin/kubernetes/bin/kubectl
endif
# To package with an installed CLI instead of compiling one, pass CROSSPLANE_CLI=crossplane.
CROSSPLANE_CLI ?= .bin/crossplane
override FUNCTIONS_DIR := $(abspath $(FUNCTIONS_DIR))
export FUNCTIONS_DIR
CROSSPLANE := .bin/crossplane .bin/crossplane-core .bin/function-go-templating
ISOLATED := -count=1 -v -exec "'$(CURDIR)/test/isolate'"

.PHONY: build tools demo build-demo test generate lint bench bench-why fuzz render e2e compare test-alert package test-package push binaries

build:
	go build -o .bin/function-always-ready .

tools: build $(CROSSPLANE)

demo: build-demo
	@.bin/demo

build-demo: tools
	go build -o .bin/demo ./demo

test:
	go test ./...

generate:
	go generate ./...

lint: .bin/golangci-lint .bin/actionlint
	.bin/golangci-lint run ./...
	cd test/e2e && ../../.bin/golangci-lint run ./...
	.bin/actionlint

bench:
	go test -run '^$$' -bench GRPC -benchtime 2s -count 5 ./test/bench
	go test -run '^$$' -bench 'Burst|Manifest' -benchtime 1x -count 3 -timeout 30m ./test/bench
	go test -run '^$$' -bench 'Lint|Why' -benchtime 1x -count 3 ./test/bench
	go test -run '^$$' -bench Explain -benchtime 1x ./test/bench

bench-why: $(KUBERNETES) tools .bin/crossplane-crds
	go test -C test/e2e $(ISOLATED) -tags e2e -run '^$$' -bench . -benchtime 3x -timeout 30m

fuzz:
	$(FUZZ) FuzzPromise .
	$(FUZZ) FuzzCodec .
	$(FUZZ) FuzzParse ./internal/readiness
	$(FUZZ) FuzzPattern ./internal/readiness
	$(FUZZ) FuzzParse ./internal/command/manifest
	$(FUZZ) FuzzExplain ./internal/command/explain

# This renders one example, unless FUNCTIONS_DIR has the other functions.
render: build-demo
	go test $(ISOLATED) -tags render ./test/render

e2e: $(KUBERNETES) tools .bin/crossplane-crds
	go test -C test/e2e $(ISOLATED) -tags e2e -run TestLive -timeout 30m

# This is the comparison that make e2e runs, at full size. It is meant for use with FUNCTIONS_DIR.
compare: $(KUBERNETES) tools .bin/crossplane-crds
	go test -C test/e2e $(ISOLATED) -tags e2e -run TestLiveComparison -timeout 60m -parallel 6 -seeds 3 -xrs 120

test-alert:
	go test -count=1 -tags alert -run Alert ./internal/server

package: $(ARCHS:%=package-%)

# Older versions of buildah don't set BUILDPLATFORM themselves.
package-%: $(filter .bin/%,$(CROSSPLANE_CLI))
	mkdir -p .out && rm -f .out/$*.tar .out/$*.xpkg
	$(ENGINE) build --platform linux/$* --build-arg BUILDPLATFORM=linux/$(shell go env GOHOSTARCH) \
		--build-arg VERSION=$(VERSION) $(BUILDER:%=--build-arg BUILDER=%) -t function-always-ready:$* .
	$(if $(filter docker,$(ENGINE)),docker save -o .out/$*.tar function-always-ready:$*,buildah push function-always-ready:$* docker-archive:.out/$*.tar)
	$(CROSSPLANE_CLI) xpkg build --package-root package --embed-runtime-image-tarball .out/$*.tar -o .out/$*.xpkg

test-package: $(KUBERNETES) build package .bin/crossplane .bin/crossplane-core .bin/crossplane-crds
	VERSION=$(VERSION) go test -C test/e2e $(ISOLATED) -tags e2e -skip TestLive

push: $(if $(REPOSITORY),package)
	@test -n '$(REPOSITORY)' || { echo "Set REPOSITORY, such as registry.example.org/team/function-always-ready."; exit 1; }
	$(CROSSPLANE_CLI) xpkg push $(ARCHS:%=-f .out/%.xpkg) $(REPOSITORY):$(VERSION)

binaries:
	rm -rf .out/binaries
	for platform in $(PLATFORMS); do \
		export CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-}; \
		go build -trimpath -ldflags='-s -w -X main.version=$(VERSION)' -o .out/binaries/function-always-ready-$$platform$$(go env GOEXE) . || exit 1; \
	done
	cd .out/binaries && shasum -a 256 function-always-ready-* > checksums.txt

# Each folder in tools/ is a module that pins one program. Crossplane and
# function-go-templating need a newer Go than the function does.
$(CROSSPLANE) .bin/crossplane-crds: export GOTOOLCHAIN := go1.27.3

.bin/%: tools/%/go.mod
	@echo "Building $*. The first run compiles for some minutes."
	go build -C tools/$* -o ../../$@ tool

.bin/crossplane-crds: .bin/crossplane-core
	rm -rf $@ && cp -R "$$(go list -C tools/crossplane-core -m -f '{{.Dir}}' github.com/crossplane/crossplane/v2)/cluster/crds" $@ && chmod -R u+w $@

.bin/kubernetes/bin/kubectl:
	@command -v micromamba >/dev/null || { echo "Install micromamba, or set KUBEBUILDER_ASSETS to a directory with etcd, kube-apiserver and kubectl, such as setup-envtest prints."; exit 1; }
	micromamba create -y -q -p '$(BIN)/kubernetes' -c conda-forge kubernetes-server=1.34 kubernetes-client=1.34 etcd
