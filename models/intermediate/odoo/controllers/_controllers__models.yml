models:
  - name: int_odoo_routes
    description: One row per method with `@http.route`, with other files' constants filled in.
  - name: int_odoo_controllers
    description: One row per routed method, with the options that it keeps from those it overrides.
