# Every target sets up what it needs in .venv.
PYTHON ?= python3
VENV ?= .venv
# Tests of the real process often wait, so two workers to a processor keep it busy.
WORKERS ?= 4
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: run check demo test lint pytest test-oldest bench screenshots lock catalogues untranslated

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

# The tests again, with every dependency of the bot at its lower bound, and so without the lock.
test-oldest:
	$(PYTHON) -m venv .venv-oldest
	.venv-oldest/bin/pip install --quiet -r requirements-dev.txt \
		$$(sed 's/>=/==/; s/,.*//' requirements.txt)
	.venv-oldest/bin/pytest

bench: $(VENV)/.run
	$(BIN)/python -m bench $(ONLY)

screenshots: $(VENV)/.dev
	$(INSTALL) 'simcord[screenshot]'
	$(BIN)/python -m demo.screenshots docs/images

# Pin every dependency at its newest version within the ranges, for all systems and Python 3.11 up.
lock: | $(BIN)/pip
	$(BIN)/pip install --quiet --upgrade uv
	$(BIN)/uv pip compile requirements-dev.txt --output-file constraints.txt --upgrade --quiet \
		--universal --python-version 3.11 --no-annotate --custom-compile-command 'make lock'

catalogues: $(VENV)/.run
	@$(BIN)/python -m tools.catalogues

untranslated: $(VENV)/.run
	@$(BIN)/python -m tools.catalogues --untranslated

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Python 3.11 or later is needed. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: requirements.txt constraints.txt | $(BIN)/pip
	$(INSTALL) -r requirements.txt
	@touch $@

$(VENV)/.dev: requirements.txt requirements-dev.txt constraints.txt | $(BIN)/pip
	$(INSTALL) -r requirements-dev.txt
	@touch $@
