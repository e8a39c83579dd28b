sources:
  - name: sql
    description: What the readers of SQL files and of dbt's YAML found, by blob.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: sql_definitions
      - name: sql_references
      - name: sql_complete_tables
