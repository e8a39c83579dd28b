models:
  - name: stg_typescript_options
    description: One row per configuration file and value of a setting that it writes itself.
