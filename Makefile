# Ebitengine needs a display. On Linux without one, Xvfb stands in.
NO_DISPLAY := $(and $(filter Linux,$(shell uname)),$(if $(DISPLAY),,yes))
DISPLAYED  := $(if $(NO_DISPLAY),xvfb-run -a)
HEADLESS   := env -u DISPLAY CGO_ENABLED=0
LINTER     := $(CURDIR)/build/golangci-lint

.PHONY: run test lint bench setup assets

ifdef NO_DISPLAY
run:
	@mkdir -p build
	$(HEADLESS) go run -tags headless ./cmd/facet render -animation Day -o build/island.png assets/island.glb
	@echo "There is no display, so the picture is in $(CURDIR)/build/island.png"
else
run: setup
	go run ./cmd/facet view assets/island.glb
endif

test: setup
	$(DISPLAYED) go test ./...
	$(HEADLESS) go test -tags headless,purego ./...
	$(HEADLESS) go test -tags headless . ./cmd/... ./harvest
	go test -tags headless -race -short ./...

lint: $(LINTER)
	@sh scripts/setup.sh libosmesa6-dev
	for tags in "" purego headless; do \
		go vet -tags "$$tags" ./... && $(LINTER) run --build-tags "$$tags" || exit 1; \
	done
	cd bench && go vet ./... && $(LINTER) run

$(LINTER):
	GOBIN="$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2

# Prints the figures of docs/performance.md.
bench:
	@sh scripts/setup.sh libosmesa6-dev
	go build -o build/ ./cmd/facet
	go build -C bench -o ../build/ ./yardstick ./sketch ./compare
	$(DISPLAYED) build/compare build
	$(DISPLAYED) go test -p 1 -run '^$$' -bench . ./...

setup:
	@sh scripts/setup.sh

# Exports the bundled scene, and the level that the tests load, again.
assets:
	@sh scripts/setup.sh blender python3-numpy
	blender --background --factory-startup --python-exit-code 1 --python assets/island.py
	blender --background --factory-startup --python-exit-code 1 --python assets/level.py
