models:
  - name: int_odoo_nodes
    description: One row per OdooModule, Model, Field, Controller, View, Asset or AssetBundle node.
  - name: int_odoo_edges
    description: One row per edge that only Odoo gives a meaning to.
  - name: int_odoo_problems
    description: One row per module's XML file that Odoo could not load, or route left incomplete.
