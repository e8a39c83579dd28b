sources:
  - name: core
    description: >
      What the start hook extracted. `segments(name)` lists a raw table's Parquet files. The columns
      are declared once, as named tuples in `codekb_extract`.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: builds
        description: One row, with the time of this build and the `git_sha` that stands for no commit.
      - name: repositories
        description: One row per indexed repository.
      - name: files
        description: One row per indexed file, with the key of its cached facts.
      - name: clones
        description: One row per repository root, submodule or nested clone.
      - name: zones
        description: One row per policy zone.
      - name: zone_settings
        description: One row per pattern under `[zones]` in `codekb.toml`.
      - name: path_problems
        description: One row per path that could not be read at all.
      - name: unread_files
        description: One row per link, and per file that the settings or a sparse checkout leave out.
      - name: problems
        description: One row per problem that a reader met in a blob.
      - name: texts
        description: One row per blob whose text is stored.
      - name: words
        description: One row per blob whose text is stored, with its distinct words.
      - name: chunks
        description: One row per stretch of a blob's text.
      - name: symbols
        description: One row per declaration in a blob, in any language.

  - name: previous
    description: The graph that is current while this one is built. Empty on the first build.
    tables:
      - name: kb_nodes
      - name: kb_edges
