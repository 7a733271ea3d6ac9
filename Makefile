PYTHON ?= python3
# Arguments for `bayeshall serve` or for pytest, as in: make run ARGS="--port 8080"
ARGS ?=
# A folder of .bif.gz files from the bnlearn repository, for the benchmarks.
NETWORKS ?= ../shared/networks

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

# Without Python's cache, each of the many processes that tests and benchmarks start would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint bench pins

# Naming a Python other than the one that made .venv makes it again.
WHICH_PYTHON := -c 'import os, sys; print(os.path.realpath(sys.base_prefix), sys.version)' 2>/dev/null
ifneq ($(origin PYTHON),file)
ifneq ($(shell $(PYTHON) $(WHICH_PYTHON)),$(shell $(BIN)/python $(WHICH_PYTHON)))
.PHONY: $(BIN)/python
endif
endif

run: .venv/installed
	@$(BIN)/bayeshall serve $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/installed-peers
	$(BIN)/python benchmarks/engine.py $(NETWORKS)
	$(BIN)/python -m benchmarks.wide $(NETWORKS)
	$(BIN)/python -m benchmarks.throughput $(NETWORKS)
	$(BIN)/python -m benchmarks.fairness $(NETWORKS)
	$(BIN)/python -m benchmarks.crowds $(NETWORKS)
	$(BIN)/python -m benchmarks.imports $(NETWORKS)
	$(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.disk $(NETWORKS)
	$(BIN)/python -m benchmarks.prices $(NETWORKS)
	$(BIN)/python -m benchmarks.long_log
	$(BIN)/python -m benchmarks.rosters
	$(BIN)/python -m benchmarks.proofs $(NETWORKS)
	$(BIN)/python -m benchmarks.estimates $(NETWORKS)
	$(BIN)/python -m benchmarks.data
	$(BIN)/python benchmarks/learning.py $(NETWORKS)
	$(BIN)/python benchmarks/structure.py $(NETWORKS)
	$(BIN)/python -m benchmarks.submissions
	$(BIN)/python benchmarks/flags.py
	$(BIN)/python benchmarks/grading.py

# Where a pinned version has no wheel, its pin is lifted and pyproject.toml decides.
LIFT_PINS := sed -E -e '/^numpy==/s/$$/; python_version < "3.15"/' \
  -e '/^(argon2-cffi-bindings|cryptography)==/s/$$/; sys_platform != "darwin" or platform_machine != "x86_64"/'

pins:
	rm -rf .venv/pins && $(PYTHON) -m venv .venv/pins
	.venv/pins/bin/python -m pip install --quiet --editable '.[test,lint,peers]'
	.venv/pins/bin/python -m pip freeze --exclude-editable | $(LIFT_PINS) > constraints.txt
	rm -rf .venv/pins

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Name Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv --clear .venv

.venv/installed: pyproject.toml constraints.txt $(BIN)/python
	@echo "Installing into .venv; the first time, this takes about a minute."
	@$(INSTALL) . && touch $@

.venv/installed-%: pyproject.toml constraints.txt $(BIN)/python
	$(INSTALL) '.[$*]' && touch $@
