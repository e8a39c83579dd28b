models:
  - name: int_vendored_folders
    description: One row per folder called `vendor` or `third_party` that holds others' code.
  - name: int_paths_zoned
    description: >
      One row per path of a file or folder, present or past, with its zone. The settings come first,
      then the contract's folders, the nearest zone root, vendored folders and marks of generation.

unit_tests:
  - name: zone_rules_apply_in_order
    model: int_paths_zoned
    given:
      - input: ref('stg_zones')
        format: sql
        rows: |
          from (values
              ('core', 'no_touch', 'addons/odoo', []),
              ('oca', 'overlay_only', 'addons/oca', []),
              ('ipai', 'editable', 'addons/ipai', []),
              ('vendor', 'no_touch', null, ['static/lib']),
              ('generated', 'editable', null, [])
          ) as zones (addon_kind, edit_policy, contract_path, folder_names)
      - input: ref('stg_zone_settings')
        rows:
          - {repo: r, pattern: addons/ipai/bought/, path_regex: ^addons/ipai/bought/, addon_kind: vendor}
      - input: ref('int_odoo_zone_roots')
        rows:
          - {repo: r, path: odoo, addon_kind: core}
          - {repo: r, path: odoo/extra, addon_kind: oca}
      - input: ref('int_vendored_folders')
        rows:
          - {repo: r, path: web/vendor}
      - input: ref('int_files_classified')
        rows:
          - {repo: r, path: addons/ipai/bought/a.py}
          - {repo: r, path: addons/ipai/own/static/lib/a.js}
          - {repo: r, path: addons/ipai_other/a.py}
          - {repo: r, path: odoo/a.py}
          - {repo: r, path: odoo/extra/a.py}
          - {repo: r, path: odoo_tools/a.py, is_generated: true}
          - {repo: r, path: web/vendor/a.js, is_generated: true}
          - {repo: other, path: odoo/a.py}
      - input: ref('int_directories')
        rows:
          - {repo: r, path: addons/oca}
          - {repo: r, path: addons/oca/web}
      - input: ref('int_history_files')
        rows:
          - {repo: r, path: addons/odoo/gone.py}
    expect:
      format: csv
      rows: |
        repo,path,addon_kind,edit_policy
        r,addons/ipai/bought/a.py,vendor,no_touch
        r,addons/ipai/own/static/lib/a.js,ipai,editable
        r,addons/ipai_other/a.py,,editable
        r,odoo/a.py,core,no_touch
        r,odoo/extra/a.py,oca,overlay_only
        r,odoo_tools/a.py,generated,editable
        r,web/vendor/a.js,vendor,no_touch
        other,odoo/a.py,,editable
        r,addons/oca,,editable
        r,addons/oca/web,oca,overlay_only
        r,addons/odoo/gone.py,core,no_touch
