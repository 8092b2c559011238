# `pip install` gives students the newest libraries, so learn of a break before they do.
# Colab's are old, and tests/test_install.py runs the notebooks against those on every push.
name: Newest libraries

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -r requirements.txt
      - run: pip install --upgrade numpy matplotlib scikit-learn
      - run: pytest --nbval --nbval-current-env --ignore tests/site -n auto --dist loadfile
      - run: jupyter-book build . --warningiserror --keep-going
