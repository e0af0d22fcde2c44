PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PAPER := examples/paper

.DEFAULT_GOAL := help
.PHONY: help figures test check lint baselines paper bench lock clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-10s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

figures: $(INSTALLED) ## Draw all eight figures into figures/
	@$(BIN)/figrepro build

test: check ## Run the check and the tests
	$(BIN)/pytest -n auto

check: $(INSTALLED) ## Check the figures' numbers, claims, lint and pixels
	$(BIN)/figrepro check

lint: $(INSTALLED) ## Run ruff, strict mypy and the import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

baselines: $(INSTALLED) ## Accept the figures as they are now; look at them first
	$(BIN)/figrepro accept --prune

paper: $(INSTALLED) ## Compile the example paper (needs pdflatex)
	@command -v pdflatex >/dev/null || { echo "pdflatex is missing: install texlive-latex-recommended" >&2; exit 2; }
	$(BIN)/figrepro build $(sort $(wildcard figures_data/*.yaml)) --venue neurips -f tex -o $(PAPER)/build/figures
	cd $(PAPER)/build && for pass in 1 2; do \
	    pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape ../paper.tex >/dev/null \
	    || { grep -A 4 '^!' paper.log >&2; exit 1; }; done
	@! grep Overfull $(PAPER)/build/paper.log
	@echo "Wrote $(PAPER)/build/paper.pdf"

bench: $(INSTALLED) ## Time builds beside plain scripts (about 20 minutes)
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt -c requirements.lock
	$(BIN)/python benchmarks/bench.py

lock: $(INSTALLED) ## Pin the newest versions in requirements.lock
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
	    --upgrade --no-header --no-annotate --quiet -o requirements.lock

clean: ## Remove what was built, but keep .venv
	rm -rf figures dist reports $(PAPER)/build .pytest_cache .mypy_cache .ruff_cache .import_linter_cache .hypothesis

# pip compiles the libraries' bytecode; ours is compiled too, as some machines forbid writing it on import.
$(INSTALLED): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "figrepro needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps -r requirements.lock
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation -e .
	$(BIN)/python -m compileall -q src
	@touch $@
