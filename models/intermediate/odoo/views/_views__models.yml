models:
  - name: int_odoo_views
    description: >
      One row per view that a manifest loads, with its parent. `is_original` is false for a record
      that overwrites a view declared earlier.
  - name: int_odoo_view_mentions
    description: >
      One row per field or method that a view names, as a path of names from the view's model.
