.PHONY: help lab test test-browser test-install notebooks lint bench lock binder

# An active conda environment is used if it holds the course. Otherwise make builds .venv.
HAS_COURSE := import importlib.metadata as m; m.version('regression-to-softmax')
IN_CONDA := $(shell [ -n "$$CONDA_PREFIX" ] && "$$CONDA_PREFIX/bin/python" -I -c "$(HAS_COURSE)" 2>/dev/null && echo yes)
ENVIRONMENT := $(if $(IN_CONDA),$(CONDA_PREFIX),.venv)
RUN := "$(ENVIRONMENT)/bin/python"

SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))
CANDIDATES := $(if $(PYTHON),"$(PYTHON)",python3 python3.14 python3.13 python3.12 python3.11)
FOUND = $(shell for p in $(CANDIDATES); do "$$p" -c "$(SUPPORTED)" 2>/dev/null && echo "$$p" && break; done)
BUILDER = $(or $(FOUND),$(error The course needs Python 3.11 to 3.14: install one, and if need be name it with make PYTHON=/path/to/python))

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s%s\n", $$1, $$2 }' Makefile

install-%:
	@sh tools/install.sh "$(ENVIRONMENT)" $* "$(if $(IN_CONDA),,$(BUILDER))"

lab: $(if $(IN_CONDA),,install-lab) ## Open the course in JupyterLab
	$(RUN) -m helpers.launch .

test: install-test ## Check every number that the lessons print, and test helpers
	$(RUN) -m pytest --numprocesses auto --maxprocesses 4

test-browser: install-dev ## Drive a lesson in JupyterLab, with the Chromium on PATH
	$(RUN) -m pytest -m browser tests

test-install: install-test ## Install from a wheel and from a git URL, and run the lessons there
	$(RUN) -m pytest -m install tests

notebooks: install-lab ## Re-run the lessons and save their outputs
	$(RUN) tools/save_notebooks.py notebooks/0[1-3]_*.ipynb

lint: install-dev ## Run ruff and mypy
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy

bench: install-test ## Time the helpers and the lessons beside their baselines
	$(RUN) -m tools.benchmark $(ONLY)

# TensorFlow's wheels ask for a different h5py on each Python, so the lock leaves that to them.
lock: install-dev ## Lock the newest versions that pyproject.toml allows
	$(RUN) -m uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-emit-package h5py --upgrade --no-header --no-annotate --quiet --output-file requirements.lock

binder: ## Print the Binder link and badge for the git remote
	@$(if $(IN_CONDA),$(RUN),"$(BUILDER)") tools/binder_link.py
