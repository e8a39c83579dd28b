models:
  - name: stg_sql_definitions
    description: One row per symbol of a blob that other SQL can name.
  - name: stg_sql_references
    description: One row per use of a table's, function's, model's or macro's name in a blob.
