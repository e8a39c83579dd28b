models:
  - name: stg_odoo_manifests
    description: One row per manifest file, with the Odoo series that its version states.
  - name: stg_odoo_asset_directives
    description: One row per change to a bundle that a file declares.
  - name: stg_odoo_imports
    description: One row per addon module that a file's top-level import may run.
  - name: stg_odoo_classes
    description: One row per model class of a file.
  - name: stg_odoo_members
    description: One row per field or method of a model class.
  - name: stg_odoo_routes
    description: One row per method with `@http.route`.
  - name: stg_odoo_url_constants
    description: One row per module constant that holds a URL path.
  - name: stg_odoo_orm_strings
    description: One row per `env[...]`, or call to the ORM that names fields in strings.
  - name: stg_odoo_script_names
    description: One row per name that a JavaScript file gives itself.
  - name: stg_odoo_records
    description: One row per `<record>` of a file.
  - name: stg_odoo_views
    description: One row per view record or template of a file, whether or not a manifest lists it.
  - name: stg_odoo_view_mentions
    description: One row per field or method that a view names.
  - name: stg_odoo_xml_faults
    description: One row per XML file that Odoo could not load as data.
