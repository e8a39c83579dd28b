models:
  - name: kb_coupling
    description: >
      One row per unit and another unit that it depends on, leaving out test code. A unit is an Odoo
      module, or else the folder of a file.
    config:
      contract: {enforced: true}
    columns:
      - {name: src_repo, data_type: varchar, description: The repository of the dependent unit.}
      - {name: src_unit, data_type: varchar, description: The dependent unit.}
      - {name: dst_repo, data_type: varchar, description: The repository of the other unit.}
      - {name: dst_unit, data_type: varchar, description: The unit that it depends on.}
      - {name: edges, data_type: bigint, description: How many edges of any kind say so.}
      - {name: imports, data_type: bigint, description: How many of them are IMPORTS.}
      - {name: calls, data_type: bigint, description: How many of them are CALLS.}
      - {name: is_mutual, data_type: boolean, description: Whether the other depends on it too.}

  - name: coupling_cycles
    description: >
      `coupling_cycles()`: one row per unit in a cycle of `kb_coupling`, of any length. Units that all
      reach each other share a `cycle`.

  - name: kb_symbol_fan
    description: One row per symbol, with how much depends on it and how much it depends on.
    config:
      contract: {enforced: true}
    columns:
      - {name: id, data_type: uuid, description: Its node.}
      - {name: repo, data_type: varchar, description: Its repository.}
      - {name: path, data_type: varchar, description: Its file.}
      - {name: name, data_type: varchar, description: Its full name.}
      - {name: kind, data_type: varchar, description: Such as class or method.}
      - {name: fan_in, data_type: bigint, description: How many other nodes call or use it.}
      - {name: fan_out, data_type: bigint, description: How many other nodes it calls or uses.}
      - name: may_be_dead
        data_type: boolean
        description: >
          A function or method that nothing uses, whose name no other text holds, and that no
          library is known to call: it is no test, entry point, override or callback, has no
          decorator, and is in no class with a decorator or a library's base. Code outside the graph,
          or a name that is put together at run time, may still reach it.
      - name: may_be_entry
        data_type: boolean
        description: >
          Whether a function, method or type may be reached with no edge to show for it, for one of
          those reasons. `dead()` starts from these.

unit_tests:
  - name: coupling_joins_folders_and_leaves_out_tests
    model: kb_coupling
    given:
      - input: ref('kb_nodes')
        rows:
          - {id: 00000000-0000-0000-0000-000000000001, repo: r, type: File, path: web/a.py}
          - {id: 00000000-0000-0000-0000-000000000002, repo: r, type: File, path: core/b.py}
          - {id: 00000000-0000-0000-0000-000000000003, repo: r, type: File, path: main.py}
          - {id: 00000000-0000-0000-0000-000000000004, repo: r, type: File, path: tests/t.py, attrs: '{"test": true}'}
      - input: ref('kb_edges')
        format: csv
        rows: |
          src_id,dst_id,type
          00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002,IMPORTS
          00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,IMPORTS
          00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000001,IMPORTS
          00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000001,IMPORTS
    expect:
      rows:
        - {src_unit: web, dst_unit: core, imports: 1, is_mutual: true}
        - {src_unit: core, dst_unit: web, imports: 1, is_mutual: true}
        - {src_unit: ., dst_unit: web, imports: 1, is_mutual: false}
