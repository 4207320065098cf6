# Every target sets up what it needs in .venv.
PYTHON ?= python3
VENV ?= .venv
# Tests of the real process often wait, so two workers to a processor keep it busy.
WORKERS ?= 4
BIN := $(VENV)/bin

.PHONY: run check demo test lint pytest test-oldest bench screenshots

run: $(VENV)/.run
	@$(BIN)/python bot.py

check: $(VENV)/.run
	@$(BIN)/python bot.py check

demo: $(VENV)/.dev
	@$(BIN)/python -m demo $(FLAGS)

test: $(VENV)/.dev
	@$(MAKE) --no-print-directory --jobs=2 lint pytest

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Each test loads the cogs afresh, so it pays to keep their bytecode.
pytest: $(VENV)/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses=$(WORKERS) --dist=worksteal

# The tests again, with every dependency of the bot at its lower bound.
test-oldest:
	$(PYTHON) -m venv .venv-oldest
	.venv-oldest/bin/pip install --quiet -r requirements-dev.txt \
		$$(sed 's/>=/==/; s/,.*//' requirements.txt)
	.venv-oldest/bin/pytest

bench: $(VENV)/.run
	$(BIN)/python -m bench $(ONLY)

screenshots: $(VENV)/.dev
	$(BIN)/pip install --quiet 'simcord[screenshot]'
	$(BIN)/python -m demo.screenshots docs/images

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Python 3.11 or later is needed. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

$(VENV)/.dev: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@
