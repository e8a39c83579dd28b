models:
  - name: odoo_classes
    description: >
      One row per model and loaded class that it draws on, in Python's method resolution order.
    config:
      contract: {enforced: true}
    columns:
      - name: model
        data_type: varchar
        description: The dotted name of the model.
      - name: position
        data_type: integer
        description: 1 for the class that Odoo looks in first.
      - name: role
        data_type: varchar
        description: >
          defines or extends for the model's own classes; inherited for those of a model in its
          `_inherit`; delegated for those of one in its `_inherits`, which give only fields.
      - name: node_id
        data_type: uuid
        description: The Model node of the class.
      - name: class_name
        data_type: varchar
        description: The name of the Python class.
      - name: class_model
        data_type: varchar
        description: The model that the class itself belongs to.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: module
        data_type: varchar
        description: The Odoo module that holds it.
      - name: edit_policy
        data_type: varchar
        description: editable, overlay_only or no_touch.
      - name: path
        data_type: varchar
        description: The path of its file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.

  - name: odoo_members
    description: One row per field or method that a model class declares.
    config:
      contract: {enforced: true}
    columns:
      - name: model
        data_type: varchar
        description: The dotted name of the model that its class belongs to.
      - name: name
        data_type: varchar
        description: The name of the field or method.
      - name: kind
        data_type: varchar
        description: field or method.
      - name: node_id
        data_type: uuid
        description: The Field node, or the Symbol of the method.
      - name: class_id
        data_type: uuid
        description: The Model node of its class.
      - name: line
        data_type: integer
        description: The line on which it starts.
      - name: symbol_id
        data_type: uuid
        description: The Symbol that declares it.
      - name: calls_super
        data_type: boolean
        description: Whether the method calls `super()`. It is null for a field.

  - name: odoo_overrides
    description: >
      `odoo_overrides(member)` gives one row per declaration of a member such as
      `sale.order.action_confirm`, including those in mixins. The one that Odoo calls first comes first.
    columns:
      - name: position
        data_type: integer
        description: Its place in that order, from 1.
      - name: name
        data_type: varchar
        description: The member's name, after that of its own class's model.
      - name: module
        data_type: varchar
        description: The Odoo module that holds it.
      - name: calls_super
        data_type: boolean
        description: Whether the method calls `super()`. It is null for a field.
      - name: path
        data_type: varchar
        description: The path of its file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.
      - name: edit_policy
        data_type: varchar
        description: editable, overlay_only or no_touch.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: id
        data_type: uuid
        description: The Symbol of the method, or the Field node.

  - name: odoo_override_order
    description: >
      `odoo_override_order(model)` gives one row per loaded class of a model. The one that Odoo
      calls first comes first.
    columns:
      - name: position
        data_type: integer
        description: Its place in that order, from 1.
      - name: path
        data_type: varchar
        description: The path of its file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.
      - name: class_name
        data_type: varchar
        description: The name of the Python class.
      - name: module
        data_type: varchar
        description: The Odoo module that holds it.
      - name: edit_policy
        data_type: varchar
        description: editable, overlay_only or no_touch.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: node_id
        data_type: uuid
        description: The Model node of the class.

  - name: odoo_model
    description: >
      `odoo_model(model)` gives one row per class, field, method and view of the merged model.
    columns:
      - name: kind
        data_type: varchar
        description: class, field, method or view.
      - name: name
        data_type: varchar
        description: Its name; for a view, the full XML id.
      - name: detail
        data_type: varchar
        description: A class's role, a field's type and comodel, or a view's type and parent.
      - name: inherited_from
        data_type: varchar
        description: The model that it comes from; null for the model's own.
      - name: position
        data_type: integer
        description: Its class's position in `odoo_classes`; null for a view.
      - name: module
        data_type: varchar
        description: The Odoo module that holds it.
      - name: edit_policy
        data_type: varchar
        description: editable, overlay_only or no_touch.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: path
        data_type: varchar
        description: The path of its file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.
      - name: node_id
        data_type: uuid
        description: Its node.

  - name: odoo_warnings
    description: One row per fault in the indexed modules. None of them stops a build.
    config:
      contract: {enforced: true}
    columns:
      - name: rule
        data_type: varchar
        description: >
          dependency_cycle, not_loaded, duplicate_module, undeclared_dependency or missing_data_file.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: module
        data_type: varchar
        description: The module at fault.
      - name: path
        data_type: varchar
        description: The file at fault.
      - name: line
        data_type: integer
        description: The line, where the fault has one.
      - name: message
        data_type: varchar
        description: What is wrong, to be read after the module's name.

  - name: odoo_footprint
    description: >
      One row per repository and zone, with how much of Odoo it adds and how much it changes.
    config:
      contract: {enforced: true}
    columns:
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: addon_kind
        data_type: varchar
        description: The policy zone; null where no rule matches.
      - name: edit_policy
        data_type: varchar
        description: editable, overlay_only or no_touch.
      - name: modules
        data_type: bigint
        description: How many modules it holds.
      - name: models_defined
        data_type: bigint
        description: How many models it defines.
      - name: models_extended
        data_type: bigint
        description: How many models it extends in place.
      - name: fields
        data_type: bigint
        description: How many fields it declares.
      - name: fields_overriding
        data_type: bigint
        description: How many of those declare an indexed field again.
      - name: methods
        data_type: bigint
        description: How many methods its model classes declare.
      - name: methods_overriding
        data_type: bigint
        description: How many of those override an indexed method.
      - name: views
        data_type: bigint
        description: How many views and templates it declares.
      - name: views_extending
        data_type: bigint
        description: How many of those extend another.
      - name: controllers
        data_type: bigint
        description: How many routed methods it has.
      - name: assets
        data_type: bigint
        description: How many of its files are in a bundle.
