models:
  - name: stg_builds
    description: One row, with the time of this build in UTC.
  - name: stg_repositories
    description: One row per indexed repository, with the id of its node.
  - name: stg_files
    description: >
      One row per indexed file. `file_id` is its rank by repository and path, and `blob_key` joins
      it to the cached facts of its content.
  - name: stg_file_contents
    description: >
      One row per indexed file, with its size and git blob id. These change with each edit, so they
      stand apart from `stg_files`, which most models read.
  - name: stg_clones
    description: One row per git working tree in a repository, with the owner in its origin's URL.
  - name: stg_zones
    description: >
      One row per policy zone: its edit policy, the folder that the contract gives it, and the names
      of the folders that belong to it anywhere.
  - name: stg_zone_settings
    description: One row per zone pattern in the settings, as a regular expression.
  - name: stg_path_problems
    description: One row per path that could not be read at all.
  - name: stg_problems
    description: One row per problem in a cached blob.
  - name: stg_words
    description: One row per file and distinct word of its text.
  - name: stg_texts
    description: One row per cached blob whose text is stored.
  - name: stg_chunks
    description: One row per chunk of a cached blob.
  - name: stg_symbols
    description: One row per declaration in an indexed file, with the id of its node.
  - name: stg_previous_nodes
    description: One row per node of the graph that this build replaces.
  - name: stg_previous_edges
    description: One row per edge of the graph that this build replaces.

unit_tests:
  - name: a_symbol_named_after_its_file_stays_apart_from_its_namesake
    model: stg_symbols
    given:
      - input: ref('stg_files')
        rows:
          - {file_id: 1, blob_key: 1, name: Chart.js}
          - {file_id: 2, blob_key: 1, name: Axis.js}
      - input: source('core', 'symbols')
        format: sql
        rows: |
          select 1 as blob_key, name, name as short_name from unnest(['<file>', 'Chart']) as t (name)
    expect:
      rows:
        - {file_id: 1, name: "Chart#file", short_name: Chart}
        - {file_id: 1, name: Chart, short_name: Chart}
        - {file_id: 2, name: Axis, short_name: Axis}
        - {file_id: 2, name: Chart, short_name: Chart}
