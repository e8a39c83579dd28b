models:
  - name: int_rule_odoo_xml_ids
    description: >
      One row per use of an XML id, outside the architecture of a view, that is not there when Odoo
      needs it.
  - name: int_rule_odoo_record_names
    description: >
      One row per model, field or method that a data file names, and that neither its module nor a
      dependency declares.
  - name: int_rule_odoo_data_files
    description: >
      One row per listed data file that is missing or malformed, and per use of syntax that the
      module's series has dropped.
  - name: int_rule_odoo_no_access
    description: One row per model with records that has no access right.
