code_rules:
  target: build
  outputs:
    build:
      type: duckdb
      path: codekb.duckdb  # The plugin moves this into the graph's folder.
      threads: 2
      plugins:
        - module: codekb.build.plugin
          config:
            repo: @REPOSITORY@  # From this folder. CODEKB_REPO overrides it.
