# Each target installs the packages that it needs. Plain CMake works too: see docs/building.md.
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=

.PHONY: build demo test sanitize lint format generated package bench clean

build:
	@scripts/install-packages build
	cmake --preset release -DGROMLET_TESTS=OFF $(CMAKE_FLAGS)
	cmake --build --preset release -j $(JOBS)

demo: build
	build/bin/gromlet run configs/demo.yaml

test: PRESET = release
sanitize: PRESET = sanitize
test sanitize:
	@scripts/install-packages build test
	cmake --preset $(PRESET) -DGROMLET_TESTS=ON $(CMAKE_FLAGS)
	cmake --build --preset $(PRESET) -j $(JOBS)
	ctest --preset $(PRESET) -j $(JOBS)

lint: .venv/lint
	@scripts/install-packages build test lint
	scripts/lint

format: .venv/lint
	@scripts/install-packages lint
	git ls-files -z -co --exclude-standard '*.cpp' '*.hpp' | xargs -0 clang-format -i
	.venv/bin/ruff format .

generated: build
	scripts/generate build/bin/gromlet .

package: build
	@scripts/install-packages package
	cd build && cpack

bench: build .venv/bench
	.venv/bin/python bench/run.py $(BENCH)

clean:
	rm -rf build build-sanitize .venv

.venv/%: scripts/requirements-%.txt
	@scripts/install-packages python
	python3 -m venv .venv
	.venv/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
