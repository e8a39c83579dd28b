models:
  - name: int_odoo_mentions
    description: >
      One row per name that a module's file gives as a string, with its line and the node that gives
      it. `is_required` says that Odoo loads this node and fails where nothing has the name.
  - name: int_odoo_model_mentions
    description: One row per node and model that it names, with the kind of edge that this makes.
  - name: int_odoo_model_links
    description: One row per such mention whose model has a defining class.
  - name: int_odoo_member_mentions
    description: One row per node and path of member names that it depends on.
  - name: int_odoo_member_steps
    description: One row per name on such a path and member that it means; `dst_id` is null for none.
  - name: int_odoo_member_links
    description: One row per edge from a node to a member that it names, with the roles in which it does.
  - name: int_odoo_overrides
    description: One row per member and the declaration that follows it in its model's order.
  - name: int_odoo_undeclared_dependencies
    description: >
      One row per class or view that extends something from a module that its own surely does not
      depend on.
