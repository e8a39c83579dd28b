models:
  - name: int_odoo_modules_found
    description: >
      One row per folder with a manifest. `copy_rank` is 1 for the copy that is used where a name is
      found twice.
  - name: int_odoo_dependencies
    description: >
      One row per module and name that it depends on, with the module that provides it: the same
      repository's where there is one.
  - name: int_odoo_installed
    description: >
      One row per name of a module that is installed: those in the setting `odoo.installed` and
      those that Odoo adds to them, or every module where there is no such setting.
  - name: int_odoo_companions
    description: >
      One row per module, with those that it does not depend on but that Odoo installs unasked
      beside it, through `auto_install`.
  - name: int_odoo_modules
    description: >
      One row per module, with the modules that it can see (itself and all that it depends on) and
      its rank in the orders in which Odoo loads code and assets. `obstacle` names the module, itself
      or a dependency, that keeps Odoo from loading it.
  - name: int_odoo_paths
    description: >
      One row per file or folder in a module, with the module of the nearest manifest above.
      `addon_path` is the path as Odoo spells it, from the name of the module.
  - name: int_odoo_loaded_files
    description: >
      One row per Python file that its module imports, or asset in a bundle that is not for tests.
  - name: int_odoo_data_files
    description: >
      One row per entry of a manifest's `data` or `demo`. `file_id` is null where the file is
      missing.

unit_tests:
  - name: the_editable_copy_of_a_module_is_used
    model: int_odoo_modules_found
    given:
      - input: ref('stg_odoo_manifests')
        rows:
          - {file_id: 1, repo: r, directory: a/sale, manifest_path: a/sale/__manifest__.py, is_installable: true}
          - {file_id: 2, repo: r, directory: b/sale, manifest_path: b/sale/__manifest__.py, is_installable: true, stated_series: 16}
          - {file_id: 3, repo: r, directory: b/sale, manifest_path: b/sale/__openerp__.py, is_installable: true}
          - {file_id: 4, repo: r, directory: b/sale/tests/fake, manifest_path: b/sale/tests/fake/__manifest__.py, is_installable: true}
      - input: ref('stg_odoo_releases')
        rows: []
      - input: ref('int_paths_zoned')
        rows:
          - {repo: r, path: a/sale/__manifest__.py, edit_policy: no_touch}
          - {repo: r, path: b/sale/__manifest__.py, edit_policy: editable}
          - {repo: r, path: b/sale/__openerp__.py, edit_policy: editable}
          - {repo: r, path: b/sale/tests/fake/__manifest__.py, edit_policy: editable}
    expect:
      rows:
        - {file_id: 1, name: sale, copy_rank: 2, series: 16, is_installable: true}
        - {file_id: 2, name: sale, copy_rank: 1, series: 16, is_installable: true}
        - {file_id: 4, name: fake, copy_rank: 1, series: 16, is_installable: false}

  - name: installing_a_module_brings_its_dependencies_and_its_bridges
    model: int_odoo_installed
    given:
      - input: ref('stg_odoo_installed')
        rows:
          - {name: shop}
          - {name: stock}
      - input: ref('int_odoo_modules_found')
        format: sql
        rows: |
          select *, 1 as copy_rank, name != 'refused' as is_accepted
          from (
              values
              ('shop', ['sale'], null),
              ('sale', ['absent'], null),
              ('stock', [], null),
              ('sale_stock', ['sale', 'stock'], ['sale', 'stock']),
              ('delivery', ['sale_stock', 'carrier'], ['sale_stock']),
              ('carrier', [], null),
              ('crm', [], null),
              ('sale_crm', ['sale', 'crm'], ['sale', 'crm']),
              ('refused', ['sale'], ['sale'])
          ) as modules (name, depends, installed_with)
    expect:
      rows:
        - {name: base}
        - {name: absent}
        - {name: shop}
        - {name: sale}
        - {name: stock}
        - {name: sale_stock}
        - {name: delivery}
        - {name: carrier}
