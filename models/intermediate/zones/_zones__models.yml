models:
  - name: int_zone_roots_found
    description: >
      One row per path that is Odoo's or the OCA's with all below it, or with no zone, a shop's module
      among Odoo's. `is_repository_itself` says that its repository is Odoo's or the OCA's own.
  - name: int_zone_roots
    description: One row per such path, less those of a repository that is itself being worked on.
  - name: int_vendored_folders
    description: One row per folder called `vendor` or `third_party` that holds others' code.
  - name: int_paths_zoned
    description: >
      One row per path of a file or folder, present or past, with its zone. The settings come first,
      then the contract's folders, the nearest zone root, vendored folders and marks of generation.

unit_tests:
  - name: odoo_and_the_oca_are_protected_from_a_shop_in_another_repository
    model: int_zone_roots
    given:
      - input: ref('int_zone_roots_found')
        rows:
          - {repo: odoo, path: addons, addon_kind: core, is_repository_itself: true}
          - {repo: web, path: "", addon_kind: oca, is_repository_itself: true}
      - input: ref('stg_odoo_manifests')
        rows:
          - {file_id: 1, repo: odoo, manifest_path: addons/sale/__manifest__.py}
          - {file_id: 2, repo: shop, manifest_path: own/__manifest__.py}
    expect:
      rows:
        - {repo: odoo, addon_kind: core}
        - {repo: web, addon_kind: oca}

  - name: odoo_is_editable_where_nothing_builds_on_it
    model: int_zone_roots
    given:
      - input: ref('int_zone_roots_found')
        rows:
          - {repo: odoo, path: addons, addon_kind: core, is_repository_itself: true}
      - input: ref('stg_odoo_manifests')
        rows:
          - {file_id: 1, repo: odoo, manifest_path: addons/sale/__manifest__.py}
    expect:
      rows: []

  - name: zone_rules_apply_in_order
    model: int_paths_zoned
    given:
      - input: ref('zones')
      - input: ref('stg_zone_settings')
        rows:
          - {repo: r, pattern: addons/ipai/bought/, path_regex: ^addons/ipai/bought/, addon_kind: vendor}
      - input: ref('int_zone_roots')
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
      - input: ref('int_history_paths')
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
