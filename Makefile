PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test test-oldest lint bench kills pictures snapshots translations

play: $(VENV)/.play
	@$(BIN)/bj-tui $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

# Every dependency at its floor in pyproject.toml.
test-oldest:
	$(MAKE) VENV=$(VENV)/oldest PINS="$$(sed -nE '/^dependencies/,/^]/s/^ *"([a-z0-9]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml | xargs)" \
		test ARGS="tests/odds tests/simulation tests/storage tests/parsing tests/cli tests/terminal/test_terminals.py"

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	for system in linux darwin win32; do $(BIN)/mypy --platform $$system || exit; done
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	for name in $(or $(ONLY),table friends history odds indices simulation tournament config); do $(BIN)/python -m benchmarks.$$name || exit; done

kills: $(VENV)/.dev
	$(BIN)/python -m benchmarks.kills 1000

pictures: $(VENV)/.dev
	$(BIN)/python -m docs.pictures

snapshots: $(VENV)/.dev
	$(BIN)/pytest tests/ui/test_tour_*.py --snapshot-update

translations: $(VENV)/.dev
	$(BIN)/python -m tests.support.catalogue

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("bj-tui needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]' $(PINS)
	@touch $@ $(VENV)/.play
