models:
  - name: int_odoo_orm_strings
    description: >
      One row per model, XML id or field path that a call spells out, with the symbol that makes the
      call and the model that it is made on.
  - name: int_odoo_recordsets
    description: One row per expression that is a recordset of a known model whatever comes before it.
  - name: int_odoo_bindings
    description: >
      One row per expression and model member that the resolver found for it, with the declaration
      that it means. `bound_id` is null where Odoo loads none that it could.
  - name: int_odoo_calls
    description: One row per line, method name and model of a resolved call on a recordset.
  - name: int_odoo_model_uses
    description: One row per symbol or controller and model that it uses.
