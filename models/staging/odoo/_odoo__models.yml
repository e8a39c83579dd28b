models:
  - name: stg_odoo_manifests
    description: One row per manifest file, with the Odoo series that its version states.
  - name: stg_odoo_installed
    description: One row per module that a repository's setting `odoo.installed` lists.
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
    description: One row per `env[...]`, or XML id that a call spells out.
  - name: stg_odoo_variables
    description: One row per parameter or other named value that may be a recordset.
  - name: stg_odoo_field_uses
    description: One row per field or method that code names in a string, or call whose result names fields.
  - name: stg_odoo_guards
    description: One row per name that a file tests for, or takes out of a dictionary.
  - name: stg_odoo_guarded_lines
    description: One row per stretch of code that may run only where some other module is installed.
  - name: stg_odoo_patches
    description: One row per member that a script patches onto a class or an object.
  - name: stg_odoo_templates
    description: One row per template of the web client, or extension of one.
  - name: stg_odoo_template_uses
    description: One row per place that names a template of the web client.
  - name: stg_odoo_script_names
    description: One row per name that a JavaScript file gives itself.
  - name: stg_odoo_data_mentions
    description: One row per XML id, model, field or method that a data file names.
  - name: stg_odoo_group_commands
    description: One row per change to the groups of a rule, or to those that a group implies.
  - name: stg_odoo_records
    description: One row per record that an XML or CSV file declares, updates or deletes.
  - name: stg_odoo_views
    description: One row per view record or template of a file, whether or not a manifest lists it.
  - name: stg_odoo_view_mentions
    description: One row per field or method that a view names.
  - name: stg_odoo_template_values
    description: One row per variable that a template or a report hands to another template.
  - name: stg_odoo_view_syntax
    description: One row per use of syntax that some series has dropped from views.
  - name: stg_odoo_gaps
    description: One row per file or class that may declare more than was read.
  - name: stg_odoo_mentions
    description: One row per name that a manifest, class, member or data file gives as a string.
  - name: stg_odoo_releases
    description: One row per file of Odoo itself that states its series.
