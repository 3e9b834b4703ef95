PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.txt -e
RECIPE := pyproject.toml requirements.txt hatch_build.py

.PHONY: start test lint handouts runtime bench sync

start: .venv/.learner  ## Make your copy of the course, and open it in JupyterLab
	$(BIN)/course start

test: .venv/.dev  ## Run every test and every notebook
	$(BIN)/python -m pytest --nbval-lax -n auto --dist loadscope

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

handouts: .venv/.handouts  ## Build the site, the PDFs and the slides in handouts/
	-$(BIN)/course handouts --fetch
	$(BIN)/course handouts

runtime: .venv/.handouts  ## Fetch what runs the site's exercises, and fail if that cannot be done
	$(BIN)/course handouts --fetch

bench: .venv/.dev  ## Time each feature beside its peer; ONLY="fits sliders" runs just those
	$(BIN)/python -m tests.benchmarks $(ONLY)

sync: .venv/.learner  ## Bring each .py and its .ipynb into step
	$(BIN)/python -m course_lib.tools.pairs $(wildcard notebooks/*.py notebooks/assignments/*.py notebooks/exams/*.py)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "The course needs Python 3.11 or later. Name one, as in: make start PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.learner: $(RECIPE) | $(BIN)/pip
	@echo "Installing the course into .venv. This takes a minute or two, once."
	$(INSTALL) .
	@touch $@

.venv/.handouts .venv/.dev: .venv/.%: $(RECIPE) | $(BIN)/pip
	@echo "Installing the course and its $* extra into .venv."
	$(INSTALL) '.[$*]'
	@touch $@ .venv/.learner
