# docs/developing.md describes these targets.
VERSION ?= v0.0.0-dev
ENGINE ?= $(shell docker info >/dev/null 2>&1 && echo docker || echo buildah)
ARCHS := amd64 arm64
FUZZTIME ?= 3m
FUZZ := go test -run '^$$' -fuzztime $(FUZZTIME) -fuzzminimizetime 1s -fuzz

export BIN := $(CURDIR)/.bin
ifndef KUBEBUILDER_ASSETS
export KUBEBUILDER_ASSETS := $(BIN)/kubernetes/bin
KUBERNETES := .bin/kubernetes/bin/kube-apiserver
endif
CROSSPLANE := .bin/crossplane .bin/crossplane-core .bin/function-go-templating
ISOLATED := -count=1 -v -exec "'$(CURDIR)/test/isolate'"

.PHONY: build test generate lint bench fuzz render e2e package test-package push

build:
	go build -o .bin/function-always-ready .

test:
	go test ./...

generate:
	go generate ./...

lint: .bin/golangci-lint .bin/actionlint
	.bin/golangci-lint run ./...
	cd test/e2e && ../../.bin/golangci-lint run ./...
	.bin/actionlint

bench:
	go test -p 1 -run '^$$' -bench 'Handler|GRPC|Explain' -benchmem -count 5 . ./internal/explain
	go test -run '^$$' -bench LargestRequest -benchtime 4x .

fuzz:
	$(FUZZ) FuzzPromise .
	$(FUZZ) FuzzParse ./internal/readiness
	$(FUZZ) FuzzPattern ./internal/readiness
	$(FUZZ) FuzzExplain ./internal/explain

render: build $(CROSSPLANE)
	FUNCTIONS_DIR='$(abspath $(FUNCTIONS_DIR))' go test $(ISOLATED) -tags render ./test/render

e2e: $(KUBERNETES) build $(CROSSPLANE) .bin/crossplane-crds
	go test -C test/e2e $(ISOLATED) -tags e2e -run TestLive

package: $(ARCHS:%=package-%)

# Older versions of buildah don't set BUILDPLATFORM themselves.
package-%: .bin/crossplane
	mkdir -p .out && rm -f .out/$*.tar .out/$*.xpkg
	$(ENGINE) build --platform linux/$* --build-arg BUILDPLATFORM=linux/$(shell go env GOHOSTARCH) \
		--build-arg VERSION=$(VERSION) $(BUILDER:%=--build-arg BUILDER=%) -t function-always-ready:$* .
	$(if $(filter docker,$(ENGINE)),docker save -o .out/$*.tar function-always-ready:$*,buildah push function-always-ready:$* docker-archive:.out/$*.tar)
	.bin/crossplane xpkg build --package-root package --embed-runtime-image-tarball .out/$*.tar -o .out/$*.xpkg

test-package: $(KUBERNETES) build package .bin/crossplane-core .bin/crossplane-crds
	VERSION=$(VERSION) go test -C test/e2e $(ISOLATED) -tags e2e -skip TestLive

push: $(if $(REPOSITORY),package)
	@test -n '$(REPOSITORY)' || { echo "Set REPOSITORY, such as registry.example.org/team/function-always-ready."; exit 1; }
	.bin/crossplane xpkg push $(ARCHS:%=-f .out/%.xpkg) $(REPOSITORY):$(VERSION)

# Each folder in tools/ is a module that pins one program. Crossplane and
# function-go-templating need a newer Go than the function does.
$(CROSSPLANE) .bin/crossplane-crds: export GOTOOLCHAIN := go1.27.3

.bin/%: tools/%/go.mod
	@echo "Building $*. The first run compiles for some minutes."
	go build -C tools/$* -o ../../$@ tool

.bin/crossplane-crds: .bin/crossplane-core
	rm -rf $@ && cp -R "$$(go list -C tools/crossplane-core -m -f '{{.Dir}}' github.com/crossplane/crossplane/v2)/cluster/crds" $@ && chmod -R u+w $@

.bin/kubernetes/bin/kube-apiserver:
	@command -v micromamba >/dev/null || { echo "Install micromamba, or set KUBEBUILDER_ASSETS to a directory with etcd and kube-apiserver, such as setup-envtest prints."; exit 1; }
	micromamba create -y -q -p '$(BIN)/kubernetes' -c conda-forge kubernetes-server=1.34 etcd
