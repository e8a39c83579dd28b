models:
  - name: int_code_containers
    description: One row per source file and Module or Namespace that it declares symbols in.
  - name: int_symbol_nodes
    description: One row per Symbol.
  - name: int_container_nodes
    description: One row per Module and Namespace.
  - name: int_symbol_edges
    description: >
      One row per edge that places a symbol: CONTAINS, FOLLOWED_BY between siblings, and DECLARES
      from a module or namespace to its top-level symbols.
  - name: int_container_edges
    description: One row per module or namespace that lies within another.

unit_tests:
  - name: symbols_follow_their_siblings_and_not_their_children
    model: int_symbol_edges
    given:
      - input: ref('stg_files')
        rows:
          - {file_id: 1, node_id: 00000000-0000-0000-0000-00000000000f}
      - input: ref('stg_symbols')
        rows:
          - {file_id: 1, symbol: 0, node_id: 00000000-0000-0000-0000-000000000000}
          - {file_id: 1, symbol: 1, parent: 0, node_id: 00000000-0000-0000-0000-000000000001}
          - {file_id: 1, symbol: 2, node_id: 00000000-0000-0000-0000-000000000002}
      - input: ref('int_code_containers')
        rows: []
    expect:
      format: csv
      rows: |
        type,src_id,dst_id
        CONTAINS,00000000-0000-0000-0000-00000000000f,00000000-0000-0000-0000-000000000000
        CONTAINS,00000000-0000-0000-0000-000000000000,00000000-0000-0000-0000-000000000001
        CONTAINS,00000000-0000-0000-0000-00000000000f,00000000-0000-0000-0000-000000000002
        FOLLOWED_BY,00000000-0000-0000-0000-000000000000,00000000-0000-0000-0000-000000000002
