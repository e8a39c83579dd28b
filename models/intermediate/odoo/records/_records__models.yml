models:
  - name: int_odoo_records
    description: >
      One row per record that a module's XML or CSV declares, updates or deletes, by its full XML id.
      `turn` sorts those of listed files in the order in which Odoo applies them.
