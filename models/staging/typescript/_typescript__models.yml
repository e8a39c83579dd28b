models:
  - name: stg_typescript_options
    description: One row per configuration file and value of a setting that it writes itself.
  - name: stg_typescript_globals
    description: One row per declaration at the top of a script or within `declare global`.
