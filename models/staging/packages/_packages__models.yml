models:
  - name: stg_manifests
    description: >
      One row per indexed manifest. `location` is its folder on disk with no leading slash, which
      lets a relative path lead from one repository into another.
  - name: stg_requirements
    description: One row per mention of a package in an indexed manifest.
  - name: stg_manifest_entries
    description: One row per path that an indexed manifest names.
  - name: stg_manifest_properties
    description: One row per property that an indexed manifest sets.
  - name: stg_msbuild_imports
    description: One row per `Import` in an indexed MSBuild file.
  - name: stg_msbuild_items
    description: One row per item value in an indexed MSBuild file.
  - name: stg_gradle_statements
    description: One row per thing that an indexed file of a Gradle build says.
  - name: stg_origins
    description: One row per indexed repository, with what its settings and remotes say.
