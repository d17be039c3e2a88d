# Ebitengine needs a display. On Linux without one, Xvfb stands in.
NO_DISPLAY := $(and $(filter Linux,$(shell uname)),$(if $(DISPLAY),,yes))
DISPLAYED  := $(if $(NO_DISPLAY),xvfb-run -a)
LINTER     := build/golangci-lint

.PHONY: run test lint setup assets

run: setup
ifdef NO_DISPLAY
	@mkdir -p build
	$(DISPLAYED) go run ./cmd/facet render -animation Day -o build/island.png assets/island.glb
	@echo "There is no display, so the picture is in $(CURDIR)/build/island.png"
else
	go run ./cmd/facet view assets/island.glb
endif

test: setup
	$(DISPLAYED) go test ./...
	$(DISPLAYED) go test -tags purego ./...

lint: setup $(LINTER)
	for tags in "" purego; do \
		go vet -tags "$$tags" ./... && $(LINTER) run --build-tags "$$tags" || exit 1; \
	done

$(LINTER):
	GOBIN="$(CURDIR)/build" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2

setup:
	@sh scripts/setup.sh

# Exports the bundled scene again.
assets:
	@sh scripts/setup.sh blender python3-numpy
	blender --background --factory-startup --python-exit-code 1 --python assets/island.py
