models:
  - name: stg_sql_definitions
    description: One row per symbol of a blob that other SQL can name.
  - name: stg_sql_references
    description: One row per use of a table's, function's, model's or macro's name in a blob.
  - name: stg_sql_complete_tables
    description: One row per table, view or model whose statement shows all its columns.
