models:
  - name: int_odoo_zone_roots_found
    description: >
      One row per path that is Odoo's or the OCA's with all below it, or with no zone, a shop's module
      among Odoo's. `is_repository_itself` says that its repository is Odoo's or the OCA's own.
  - name: int_odoo_zone_roots
    description: One row per such path, less those of a repository that is itself being worked on.

unit_tests:
  - name: odoo_and_the_oca_are_protected_from_a_shop_in_another_repository
    model: int_odoo_zone_roots
    given:
      - input: ref('int_odoo_zone_roots_found')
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
    model: int_odoo_zone_roots
    given:
      - input: ref('int_odoo_zone_roots_found')
        rows:
          - {repo: odoo, path: addons, addon_kind: core, is_repository_itself: true}
      - input: ref('stg_odoo_manifests')
        rows:
          - {file_id: 1, repo: odoo, manifest_path: addons/sale/__manifest__.py}
    expect:
      rows: []
