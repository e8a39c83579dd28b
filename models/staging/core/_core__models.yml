models:
  - name: stg_builds
    description: One row, with the time of this build in UTC.
  - name: stg_repositories
    description: One row per indexed repository, with the id of its node.
  - name: stg_files
    description: >
      One row per indexed file. `file_id` is its rank by repository and path, and `blob_key` joins
      it to the cached facts of its content.
  - name: stg_clones
    description: One row per git working tree in a repository, with the owner in its origin's URL.
  - name: stg_zone_settings
    description: One row per zone pattern in the settings, as a regular expression.
  - name: stg_path_problems
    description: One row per path that could not be read at all.
  - name: stg_problems
    description: One row per problem in a cached blob.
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
