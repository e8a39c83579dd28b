models:
  - name: int_odoo_module_nodes
    description: One row per module, indexed or absent.
  - name: int_odoo_orm_nodes
    description: One row per Model, Field or Controller node.
  - name: int_odoo_client_nodes
    description: One row per View, Asset or AssetBundle node.
  - name: int_odoo_module_edges
    description: One row per edge from or to a module.
  - name: int_odoo_orm_edges
    description: One row per edge that declares, overrides or names a model class or a controller.
  - name: int_odoo_client_edges
    description: One row per edge that places a view or an asset, or joins two views.
