name: codekb

on:
  pull_request:
  push:
    branches: [@BRANCH@]

permissions:
  contents: read

jobs:
  graph:
    runs-on: ubuntu-latest
    env:
      # What pip installs codekb from, such as git+https://HOST/codekb.git@TAG.
      CODEKB_REQUIREMENT: @REQUIREMENT@
      CODEKB_EMBED: "0"
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: recursive
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install codekb
        run: |
          pip install "${CODEKB_REQUIREMENT:?set the repository variable CODEKB_REQUIREMENT}"
          echo "CODEKB_DBT_PROJECT=$(codekb init --print-project)" >> "$GITHUB_ENV"
      # A build renews the manifest, so the check comes first.
      - name: Check that the committed manifest is fresh
        run: codekb check
      - uses: actions/cache@v4
        with:
          path: .codekb/cache
          key: codekb-${{ github.sha }}
          restore-keys: codekb-
      - name: Build and test the graph
        working-directory: @FOLDER@
        run: |
          dbt deps
          dbt build
          dbt docs generate --static
      - uses: actions/upload-artifact@v4
        with:
          name: graph
          path: .codekb/current/parquet/
          include-hidden-files: true
      - uses: actions/upload-artifact@v4
        with:
          name: lineage
          path: @SITE@
