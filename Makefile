# docs/developing.md describes these targets.
export BIN := $(CURDIR)/.bin
ISOLATED := -count=1 -v -exec '$(CURDIR)/test/isolate'

# Crossplane and function-go-templating need a newer Go than the function does.
TOOLS_GO := GOTOOLCHAIN=go1.27.3 go

.PHONY: build test generate lint render

build:
	go build -o .bin/function-always-ready .

test:
	go test ./...

generate:
	go generate ./...

lint: .bin/golangci-lint
	.bin/golangci-lint run ./...

render: build .bin/crossplane .bin/crossplane-core .bin/function-go-templating
	FUNCTIONS_DIR='$(abspath $(FUNCTIONS_DIR))' go test $(ISOLATED) -tags render ./test/render

# Each folder in tools/ is a module that pins one program.
.bin/%: tools/%/go.mod
	@echo "Building $*. The first run compiles for some minutes."
	$(TOOLS_GO) build -C tools/$* -o ../../$@ tool
