# The plugin reads CODEKB_REPO and CODEKB_DIR (or the variables codekb_repo and codekb_dir), locks
# the graph's folder, and moves `path` into it. Nothing here depends on the graph, so one parse of
# the project serves every graph.
codekb:
  target: build
  outputs:
    build: &duckdb
      type: duckdb
      path: codekb.duckdb
      threads: 2
      disable_transactions: true
      plugins:
        - module: codekb.build.plugin
    dev: *duckdb
