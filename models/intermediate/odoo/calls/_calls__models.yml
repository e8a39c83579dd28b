models:
  - name: int_odoo_orm_strings
    description: >
      One row per model or XML id that Python code spells out, with the symbol that it stands in.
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
  - name: int_odoo_untyped_variables
    description: >
      One row per parameter or other named value for which the resolver found no type.
  - name: int_odoo_model_words
    description: >
      One row per word by which code may call a model's records, with the model (`holder`) whose
      name or field gives that word.
  - name: int_odoo_conventions
    description: >
      One row per untyped value whose name fits exactly one model that has all the members which are
      taken from it.
  - name: int_odoo_assumptions
    description: >
      One row per untyped value and model that it is taken to have. `basis` is `callers` or
      `convention`.
  - name: int_odoo_typed_field_uses
    description: >
      One row per field that a string names, or call whose result names fields, and model of its
      receiver. The model is null where it is unknown.
  - name: int_odoo_field_uses
    description: >
      One row per field that a string names and model that it reaches, also through the methods that
      return it.
