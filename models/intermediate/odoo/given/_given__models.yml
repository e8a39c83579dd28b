models:
  - name: int_odoo_given_roots
    description: One row per name by which Python or the web client imports a module or one of its scripts.
  - name: int_odoo_given_selves
    description: One row per model class, whose `self` is a recordset of its model.
  - name: int_odoo_given_ancestors
    description: One row per model and class that its recordsets take members from.
  - name: int_odoo_given_members
    description: One row per field that a model has by delegation.
  - name: int_odoo_given_definition_types
    description: One row per field, with the type of the value that a record gives for it.
  - name: int_odoo_given_steps
    description: One row per field in the path that a call of `mapped` spells out.
  - name: int_odoo_given_reasons
    description: One row per file and member that a model lacks. `lines` are those where it is surely missing.
