sources:
  - name: odoo
    description: What Odoo's files say. The columns are declared in `codekb_extract.subjects.odoo.tables`.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: odoo_manifests
        description: One row per manifest.
      - name: odoo_installed
        description: One row per module that a repository's setting `odoo.installed` lists.
      - name: odoo_asset_directives
        description: One row per change to a bundle, from a manifest, a record or a template.
      - name: odoo_imports
        description: One row per addon module that a top-level import may run.
      - name: odoo_classes
        description: One row per model class.
      - name: odoo_members
        description: One row per field or method of a model class.
      - name: odoo_routes
        description: One row per method with `@http.route`.
      - name: odoo_url_constants
        description: One row per module constant that holds a URL path.
      - name: odoo_orm_strings
        description: One row per `env[...]`, or XML id that a call spells out.
      - name: odoo_variables
        description: One row per parameter or other named value that may be a recordset.
      - name: odoo_field_uses
        description: One row per field or method that code names in a string, or call whose result names fields.
      - name: odoo_guards
        description: One row per name that a file tests for, or takes out of a dictionary.
      - name: odoo_guarded_lines
        description: One row per stretch of code that may run only where some other module is installed.
      - name: odoo_patches
        description: One row per member that a script patches onto a class or an object.
      - name: odoo_templates
        description: One row per template of the web client, or extension of one.
      - name: odoo_template_uses
        description: One row per place that names a template of the web client.
      - name: odoo_script_names
        description: One row per name that a JavaScript file gives itself.
      - name: odoo_views
        description: One row per `ir.ui.view` record or `<template>`.
      - name: odoo_data_mentions
        description: One row per XML id, model, field or method that a data file names.
      - name: odoo_group_commands
        description: One row per change to the groups of a rule, or to those that a group implies.
      - name: odoo_records
        description: One row per record or `<delete>`, with its XML id and its model.
      - name: odoo_view_mentions
        description: One row per field or method that a view names.
      - name: odoo_template_values
        description: One row per variable that a template or a report hands to another template.
      - name: odoo_view_syntax
        description: One row per use of syntax that some series has dropped from views.
      - name: odoo_gaps
        description: One row per file or class that may declare more than was read.
      - name: odoo_mentions
        description: One row per name that a manifest, class, member or data file gives as a string.
      - name: odoo_releases
        description: One row per file of Odoo itself that states its series.
