models:
  - name: int_odoo_asset_directives
    description: One row per active directive. `step` is its turn within its bundle.
  - name: int_odoo_asset_matches
    description: One row per path or glob of a directive and static file that it matches.
  - name: int_odoo_assets
    description: One row per bundle and file that it holds once every directive is applied.
  - name: int_odoo_bundles
    description: One row per bundle that is declared or included.

unit_tests:
  - name: directives_apply_in_turn
    model: int_odoo_assets
    given:
      - input: ref('int_odoo_asset_directives')
        rows:
          - {bundle: main, step: 1, directive: append, path: "*"}
          - {bundle: main, step: 2, directive: remove, path: one}
          - {bundle: main, step: 3, directive: replace, target: two, path: three}
          - {bundle: main, step: 4, directive: before, target: three, path: four}
          - {bundle: main, step: 5, directive: include, path: main}
          - {bundle: main, step: 6, directive: append, path: one}
          - {bundle: main, step: 7, directive: append, path: four}
      - input: ref('int_odoo_asset_matches')
        rows:
          - {pattern: "*", file_id: 1, file_rank: 1}
          - {pattern: "*", file_id: 2, file_rank: 2}
          - {pattern: one, file_id: 1, file_rank: 1}
          - {pattern: two, file_id: 2, file_rank: 1}
          - {pattern: three, file_id: 3, file_rank: 1}
          - {pattern: four, file_id: 4, file_rank: 1}
    expect:
      rows:
        - {file_id: 4, position: 1}
        - {file_id: 3, position: 2}
        - {file_id: 1, position: 3}
