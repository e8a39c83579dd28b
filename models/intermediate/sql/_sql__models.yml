models:
  - name: int_sql_definitions
    description: One row per table, function, dbt model, source or macro that SQL can name.
  - name: int_sql_references
    description: One row per use of a name, with the symbol that it is in, or else its file.
  - name: int_sql_resolved
    description: One row per use of a name, with its nearest definition unless two are equally near.
  - name: int_sql_unresolved
    description: One row per use of a table, model or source that has no one definition.
  - name: int_sql_edges
    description: >
      One row per symbol or file and the table that it USES, or the function or macro that it CALLS.

unit_tests:
  - name: a_table_name_means_the_one_nearest_definition
    model: int_sql_resolved
    given:
      - input: ref('int_sql_definitions')
        format: csv
        rows: |
          repo,path,kind,qualifier,name,node_id
          r,a/schema.sql,table,,users,00000000-0000-0000-0000-000000000001
          r,b/schema.sql,table,,users,00000000-0000-0000-0000-000000000002
          r,b/schema.sql,table,audit,users,00000000-0000-0000-0000-000000000003
          r,a/scratch.sql,temporary_table,,users,00000000-0000-0000-0000-000000000004
      - input: ref('int_sql_references')
        format: csv
        rows: |
          repo,path,line,kind,qualifier,name,node_id
          r,a/use.sql,1,table,,users,00000000-0000-0000-0000-00000000000a
          r,b/use.sql,1,table,,users,00000000-0000-0000-0000-00000000000b
          r,a/use.sql,2,table,audit,users,00000000-0000-0000-0000-00000000000c
          r,a/scratch.sql,1,table,,users,00000000-0000-0000-0000-00000000000d
          r,between.sql,1,table,,users,00000000-0000-0000-0000-00000000000e
          r,a/use.sql,3,table,unknown,users,00000000-0000-0000-0000-00000000000f
    expect:
      format: csv
      rows: |
        node_id,target_id
        00000000-0000-0000-0000-00000000000a,00000000-0000-0000-0000-000000000001
        00000000-0000-0000-0000-00000000000b,00000000-0000-0000-0000-000000000002
        00000000-0000-0000-0000-00000000000c,00000000-0000-0000-0000-000000000003
        00000000-0000-0000-0000-00000000000d,00000000-0000-0000-0000-000000000004
        00000000-0000-0000-0000-00000000000e,
        00000000-0000-0000-0000-00000000000f,
