# For conda and Binder. The dependencies themselves are listed in pyproject.toml.
name: regression-to-softmax
channels:
  - conda-forge
dependencies:
  - python=3.12 # an exact version: Binder reads a range as its own default
  - pip
  - pip:
      - -e .
