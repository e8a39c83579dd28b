models:
  - name: int_odoo_view_records
    description: >
      One row per record that declares, updates or deletes a view. `target` is that view, and
      `is_applied` is false for an update from demo data or from a module that does not load.
  - name: int_odoo_views
    description: >
      One row per view in a listed file, with its parent and its values after every update.
      `is_original` is false for a record that overwrites a view declared earlier.
  - name: int_odoo_view_mentions
    description: >
      One row per field or method that a view names, with the sub-view that it lies in.
