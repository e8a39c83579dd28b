models:
  - name: int_odoo_nodes
    description: One row per OdooModule, Model, Field, Controller, View, Asset or AssetBundle node.
  - name: int_odoo_edges
    description: One row per edge of a module, a view, an asset or the web client.
  - name: int_odoo_unresolved
    description: One row per Odoo reference that is not linked, with the columns of kb_unresolved.
  - name: int_odoo_problems
    description: One row per module's data file, class or route that could not be read whole.
  - name: int_rule_odoo_warnings
    description: One row per row of `odoo_warnings`, as a finding.
