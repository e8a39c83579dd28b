models:
  - name: int_rule_missing_import
    description: One row per import of a module or a name that the repository should have, and lacks.
  - name: int_rule_odoo_warnings
    description: One row per row of `odoo_warnings`, as a finding.
