PYTHON ?= python3
BIN := .venv/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

.PHONY: play test lint

play: .venv/.play
	@$(BIN)/skirmish

test: .venv/.dev
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports

# A .venv that was left half made, or by an older Python, is replaced. One that works is kept.
.venv/.made:
	@if ! $(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null; then \
	  $(PYTHON) -c '$(NEW_ENOUGH)' || { \
	    echo "Skirmish needs Python 3.11 or later. Name one, as in: make play PYTHON=python3.11" >&2; \
	    exit 1; }; \
	  $(PYTHON) -m venv --clear .venv; \
	fi
	@touch $@

.venv/.play: pyproject.toml .venv/.made
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml .venv/.made
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@
