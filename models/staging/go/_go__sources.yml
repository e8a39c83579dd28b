sources:
  - name: go
    description: What only Go's reader says of a file.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: go_packages
        description: One row per blob, with its package clause and build constraint.
      - name: go_methods
        description: One row per method of a type or an interface, with its signature.
      - name: go_aliases
        description: One row per type alias, with the type that it stands for.

models:
  - name: stg_go_files
    description: One row per Go file, with its package.
  - name: stg_go_methods
    description: One row per Go method in an indexed file, with its signature.
  - name: stg_go_aliases
    description: One row per Go type alias, with the type that it stands for.
