models:
  - name: int_odoo_python_files
    description: >
      One row per Python file that importing its module runs. `import_chain` sorts the files of a
      module in the order in which they run.
  - name: int_odoo_classes
    description: >
      One row per model class in a module, with its model and its rank in the order of loading.
      `is_definer` is false for a class that extends its model in place. `defined_at` and
      `replaced_at` are the ranks at which its model is defined anew, before it (or 0) and after it.
  - name: int_odoo_model_classes
    description: >
      One row per model and class that it draws on, in Python's method resolution order. The classes
      of the models that it delegates to come last.
  - name: int_odoo_members
    description: >
      One row per field or method of a model class. `member_id` is the Field node, or the Symbol of
      a method.
  - name: int_odoo_model_members
    description: One row per model and declaration of a member in any class that it draws on.
  - name: int_odoo_framework
    description: >
      One row per member, decorator or field parameter that Odoo's framework has, or once had.
  - name: int_odoo_comodels
    description: One row per model and relational field, with the model that the field leads to.

unit_tests:
  - name: mixins_come_where_python_puts_them
    model: int_odoo_model_classes
    given:
      - input: ref('int_odoo_classes')
        rows:
          - {model: thread, inherit: "[]", load_rank: 1, is_loaded: true}
          - {model: rating, inherit: "[thread]", load_rank: 2, is_loaded: true}
          - {model: order, inherit: "[thread]", load_rank: 3, is_loaded: true}
          - {model: order, inherit: "[rating, order]", load_rank: 4, is_loaded: true}
    expect:
      rows:
        - {model: thread, position: 1, class_model: thread}
        - {model: rating, position: 1, class_model: rating}
        - {model: rating, position: 2, class_model: thread}
        - {model: order, position: 1, class_model: order}
        - {model: order, position: 2, class_model: rating}
        - {model: order, position: 3, class_model: order}
        - {model: order, position: 4, class_model: thread}

  - name: related_fields_lead_where_their_path_does
    model: int_odoo_comodels
    given:
      - input: ref('int_odoo_model_members')
        rows:
          - {model: order, name: partner, field_type: many2one, comodel: contact, position: 1}
          - {model: line, name: order, field_type: many2one, comodel: order, position: 1}
          - {model: line, name: customer, field_type: many2one, related: order.partner, position: 1}
          - {model: line, name: payer, field_type: many2one, related: customer, position: 1}
          - {model: line, name: circular, field_type: many2one, related: circular, position: 1}
    expect:
      rows:
        - {model: order, name: partner, comodel: contact}
        - {model: line, name: order, comodel: order}
        - {model: line, name: customer, comodel: contact}
        - {model: line, name: payer, comodel: contact}
