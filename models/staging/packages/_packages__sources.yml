sources:
  - name: packages
    description: What manifests and git remotes say. The columns are in `codekb_extract.subjects.packages.tables`.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: manifests
        description: One row per blob that was read as a manifest.
      - name: requirements
        description: One row per mention of a package in a blob.
      - name: manifest_entries
        description: One row per entry point, source root or member that a blob names.
      - name: manifest_properties
        description: One row per property that a blob sets.
      - name: msbuild_imports
        description: One row per `Import` in an MSBuild blob.
      - name: msbuild_items
        description: One row per item value in an MSBuild blob.
      - name: gradle_statements
        description: One row per thing that a script, catalog or properties blob of Gradle says.
      - name: origins
        description: One row per indexed repository, from its settings and remotes.
