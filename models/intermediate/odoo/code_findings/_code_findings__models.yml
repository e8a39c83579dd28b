models:
  - name: int_odoo_unknown_names
    description: >
      One row per line and model, field or method on it that no module declares.
  - name: int_odoo_undeclared_attributes
    description: >
      One row per line of Python and member on it that comes from outside its module's dependencies.
  - name: int_odoo_undeclared_names
    description: >
      One row per line and model, field or method on it that comes from outside its module's
      dependencies, with the module that provides it.
  - name: int_rule_odoo_names
    description: >
      One row per finding of an unknown or undeclared model, field or method in Python or
      JavaScript.
  - name: int_rule_odoo_dependencies
    description: >
      One row per class or import that needs a module which its own does not depend on, and per
      editable module that depends on one which is not indexed.
  - name: int_rule_odoo_classes
    description: >
      One row per override that omits `super()`, and per model class that is never imported.
  - name: int_rule_odoo_dropped_syntax
    description: >
      One row per use in Python or JavaScript of something that the module's series has dropped.
  - name: int_rule_odoo_web_client
    description: >
      One row per unknown template, missing asset, or call of a private method from a script.
