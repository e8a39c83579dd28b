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
      BASE: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.before }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install codekb
        run: |
          pip install "${CODEKB_REQUIREMENT:?set the repository variable CODEKB_REQUIREMENT}"
          echo "CODEKB_DBT_PROJECT=$(codekb init --print-project)" >> "$GITHUB_ENV"
      - name: Check that no protected file changed
        # A push that makes the branch, or rewrites it, has no commit before it to compare with.
        if: ${{ !github.event.created && !github.event.forced }}
        run: codekb check --since "$BASE"
      # Submodules come only now, since their whole history can be gigabytes.
      - uses: actions/checkout@v7
        with:
          submodules: recursive
      # A build renews the manifest, so the check comes first.
      - name: Check that the committed manifest is fresh
        run: codekb check
      - uses: actions/cache@v6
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
      - uses: actions/upload-artifact@v7
        with:
          name: graph
          path: .codekb/current/parquet/
          include-hidden-files: true
      - uses: actions/upload-artifact@v7
        with:
          name: lineage
          path: @SITE@
      - name: Review the change
        if: ${{ !github.event.created && !github.event.forced }}
        run: |
          # The second checkout cut the history short, and has no earlier commit of a submodule.
          if [ -e .git/shallow ]; then git fetch --quiet --unshallow --no-recurse-submodules; fi
          git diff --raw --no-abbrev "$BASE...HEAD" | while read -r was now commit _ _ path; do
            if [ "$was $now" = ":160000 160000" ]; then
              git -C "$path" fetch --quiet --depth=1 origin "$commit"
            fi
          done
          codekb review --since "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY" || true
          codekb review --since "$BASE" --format github
