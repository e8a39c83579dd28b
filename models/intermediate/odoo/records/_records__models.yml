models:
  - name: int_odoo_records
    description: >
      One row per record that a module's XML or CSV declares, updates or deletes, by its full XML id.
      `turn` sorts those of listed files in the order in which Odoo applies them, and `record_key` is
      the same for a record and its updates.
  - name: int_odoo_records_merged
    description: >
      One row per record other than a view, with the values that it has after all its updates. It is
      placed where it is declared, or at its first update if that module is absent.
  - name: int_odoo_xml_ids
    description: >
      One row per XML id and module that makes it. `kind` is `record`, `view`, `generated` for the id
      of a model, a field or a module, `assigned` for one that code gives, or `unlisted` for one in a
      file that no manifest lists. `turn` is null for an id that exists before the module's data loads.
  - name: int_odoo_data_mentions
    description: >
      One row per XML id, model or path of members that a listed data file names, with the Record,
      View or File that names it.
  - name: int_odoo_id_uses
    description: |
      One row per use of an XML id in a data file or in Python, with what it leads to. The roles
      `arch_ref`, `arch_group` and `calls` are those within a view's architecture.

      | `status` | The id |
      |---|---|
      | `found` | Is there when it is needed |
      | `undeclared` | Is made by `provider`, which the module does not depend on |
      | `automatic` | Is made by such a module, which Odoo installs unasked |
      | `later` | Is made by a record of the same module that loads later |
      | `deleted` | Is deleted by then |
      | `demo` | Is only in demo data |
      | `unlisted` | Is in a file of the same module that its manifest does not list |
      | `missing` | Is not made by its module, all of which is indexed |
      | `absent` | Is of a module that is neither indexed nor among the dependencies |
      | `external` | Is of a module that is not indexed, and may be among the dependencies |
      | `unknown` | May be made by something that codekb cannot see |
  - name: int_odoo_record_names
    description: >
      One row per model, field or method that a data file names, with its nearest declaration.
      `status` is as in `int_odoo_id_uses`.
  - name: int_odoo_group_links
    description: One row per rule that has groups, or group that implies others, after all updates.
  - name: int_odoo_record_nodes
    description: One row per Record node.
  - name: int_odoo_record_edges
    description: >
      One row per edge that a record or an XML id makes. They are many, and most edits of code leave
      them as they are, so they have a table of their own.
