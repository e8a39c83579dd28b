models:
  - name: int_odoo_routes
    description: One row per method with `@http.route`, with other files' constants filled in.
  - name: int_odoo_given_routes
    description: One row per URL of a routed method, for `int_routes`.
  - name: int_odoo_controllers
    description: One row per routed method, with the options that it keeps from those it overrides.
