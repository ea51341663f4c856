name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Test with make
        if: runner.os != 'Windows'
        run: make test PYTHON=python
      - name: Test without make
        if: runner.os == 'Windows'
        shell: bash
        run: |
          python -m pip install --constraint requirements.lock --editable ".[test]"
          python -c "import matplotlib.font_manager"
          python -m pytest --numprocesses 2

  lint-browser-install:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: make lint test-slow test-browser test-install PYTHON=python
