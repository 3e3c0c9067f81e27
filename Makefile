# Each target installs the packages that it needs. Plain CMake works too: see docs/building.md.
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
WITH_PYTHON = -DGROMLET_PYTHON=ON -DPython_EXECUTABLE="$(CURDIR)/.venv/bin/python"
PYTHON_FLAGS = -DGROMLET_PYTHON=OFF

.PHONY: build python demo test test-torch sanitize sanitize-threads lint format generated package wheel bench clean

python test: PYTHON_FLAGS = $(WITH_PYTHON)
python test: .venv/test

build python:
	@scripts/install-packages build
	cmake --preset release -DGROMLET_TESTS=OFF $(PYTHON_FLAGS) $(CMAKE_FLAGS)
	cmake --build --preset release -j $(JOBS)

demo: build
	build/bin/gromlet run configs/demo.yaml

test: PRESET = release
sanitize: PRESET = sanitize
sanitize-threads: PRESET = sanitize-threads
test sanitize sanitize-threads:
	@scripts/install-packages build test browser
	cmake --preset $(PRESET) -DGROMLET_TESTS=ON $(PYTHON_FLAGS) $(CMAKE_FLAGS)
	cmake --build --preset $(PRESET) -j $(JOBS)
	ctest --preset $(PRESET) -j $(JOBS)

test-torch: python .venv/torch
	PYTHONPATH=build/python .venv/bin/pytest --quiet tests/torch

lint: .venv/lint .venv/test
	@scripts/install-packages build test lint
	scripts/lint

format: .venv/lint
	@scripts/install-packages lint
	git ls-files -z -co --exclude-standard '*.cpp' '*.hpp' | xargs -0 clang-format -i
	.venv/bin/ruff format .

# The test group has MPI, without which that executor would be left out.
generated:
	@scripts/install-packages test
	$(MAKE) python
	scripts/generate build/bin/gromlet .
	PYTHONPATH=build/python .venv/bin/python scripts/python_stubs.py

package: build
	@scripts/install-packages package
	cd build && cpack

wheel: python .venv/wheel
	scripts/make-wheel

# What is timed of CAJAL and karateclub needs none of their many dependencies.
bench: .venv/bench
	@scripts/install-packages test bench
	.venv/bin/pip install --quiet --disable-pip-version-check --no-deps cajal==2.0.3 karateclub==1.3.3
	$(MAKE) python
	.venv/bin/python bench/run.py $(BENCH)

clean:
	rm -rf build build-sanitize build-sanitize-threads dist .venv

.venv/%: scripts/requirements-%.txt
	@scripts/install-packages python
	python3 -m venv .venv
	.venv/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
