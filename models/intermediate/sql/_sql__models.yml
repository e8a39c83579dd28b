models:
  - name: int_sql_names
    description: >
      One row per definition or use of a name in SQL, with its symbol, or else its file. A column's
      definition also has its table and its position there.
  - name: int_sql_definitions
    description: One row per table, function, dbt model, source, macro or Prisma model that can be named.
  - name: int_sql_references
    description: One row per use of a name or of a table's column, by SQL or by an entity.
  - name: int_sql_sought
    description: One row per file and name that it uses.
  - name: int_sql_nearest
    description: >
      One row per file, name that it uses, and nearest definition. `target_id` is null where two
      different ones are equally near.
  - name: int_sql_resolved
    description: One row per use of a name and definition that it means.
  - name: int_sql_columns
    description: >
      One row per table and column that it declares, that `alter table` adds, or that it passes on
      with `*`.
  - name: int_sql_unresolved
    description: One row per use of a table, model or source that has no one definition.
  - name: int_sql_edges
    description: >
      One row per symbol or file and the table or column that it USES, or the function or macro
      that it CALLS.
  - name: int_rule_missing_column
    description: One row per use of a column that its table lacks, or that a migration has dropped.

unit_tests:
  - name: a_table_name_means_the_one_nearest_definition
    model: int_sql_nearest
    given:
      - input: ref('int_sql_definitions')
        format: csv
        rows: |
          repo,path,kind,qualifier,name,is_in_program,node_id
          r,a/schema.sql,table,,users,false,00000000-0000-0000-0000-000000000001
          r,b/schema.sql,table,,users,false,00000000-0000-0000-0000-000000000002
          r,b/schema.sql,table,audit,users,false,00000000-0000-0000-0000-000000000003
          r,a/scratch.sql,temporary_table,,users,false,00000000-0000-0000-0000-000000000004
      - input: ref('int_sql_sought')
        format: csv
        rows: |
          repo,path,kind,qualifier,name,is_loose
          r,a/use.sql,table,,users,false
          r,b/use.sql,table,,users,false
          r,a/audit.sql,table,audit,users,false
          r,a/scratch.sql,table,,users,false
          r,between.sql,table,,users,false
          r,a/unknown.sql,table,unknown,users,false
    expect:
      format: csv
      rows: |
        path,target_id
        a/use.sql,00000000-0000-0000-0000-000000000001
        b/use.sql,00000000-0000-0000-0000-000000000002
        a/audit.sql,00000000-0000-0000-0000-000000000003
        a/scratch.sql,00000000-0000-0000-0000-000000000004
        between.sql,
