models:
  - name: int_odoo_coverage
    description: >
      One row per module, saying whether all its Python was read (`has_code`), all its data files
      (`has_data`), and all the Python of each module that it depends on (`sees_all_code`).
      `unknown_ids` are its dependencies whose own dependencies are not known.
  - name: int_odoo_closed_models
    description: >
      One row per model whose classes, mixins and delegates are all indexed, so that it has no
      member but theirs and the framework's. `other_names` may be members too.
  - name: int_odoo_unresolved_names
    description: One row per mention of a model, field or method that is not linked.
  - name: int_odoo_unresolved_data
    description: One row per XML id, or name in a data file, that is not linked.
  - name: int_odoo_unresolved_files
    description: One row per mention of a data file or an asset that is not indexed.
  - name: int_odoo_sought_members
    description: >
      One row per place where code takes a member from a recordset whose model lacks it, other than
      the framework's members.
