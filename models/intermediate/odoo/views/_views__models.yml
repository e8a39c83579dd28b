models:
  - name: int_odoo_view_records
    description: >
      One row per record that declares, updates or deletes a view. `target` is that view, and
      `is_applied` is false for an update from demo data or from a module that does not load.
  - name: int_odoo_views
    description: >
      One row per view in a listed file, with its parent and its values after every update.
      `is_original` is false for a record that overwrites a view declared earlier.
  - name: int_odoo_view_mentions
    description: >
      One row per field or method that a view names, with the sub-view that it lies in.
      `is_certain` is false where its model is only likely: under a locator that could not be
      applied, or for a template's variable that has several types.
  - name: int_odoo_view_order
    description: >
      One row per view whose ancestors are all indexed, with its `position` in the order in which
      its tree is merged. `primary_ids` are the primary views on its way from the root, which the
      last of them is built from.
  - name: int_odoo_view_stacks
    description: >
      One row per view and server on which it exists, with the record that gives its architecture
      there. A server has one module and its dependencies, or every loaded module where `module_id`
      is null. The views that are applied, by `position`, are that server's stack.
  - name: int_odoo_view_trees
    description: >
      One row per root view that has extensions. `tree` is JSON with the text of each of its `views`,
      and the `stacks` in which they are applied.
  - name: int_odoo_locators
    description: >
      One row per locator of an applied extension. `place` lists the fields whose sub-views hold its
      target, and then the target's name, or '' if that is no field. Lines count from the start of
      the view's record. `fault` is `invalid`, `no_target`, `removed` or `undeclared` for a locator that
      fails on its own module's server, and `conflict` for one that fails on another. The cause is the
      view that removes or adds its target.
  - name: int_odoo_template_variables
    description: >
      One row per template, variable and model of the records that it is given in that variable: by a
      report, by a template that calls it, or by the template that it extends.
  - name: int_odoo_template_types
    description: >
      Those rows, and one per other variable whose name fits exactly one model that has all the members
      which the template takes from it. The `basis` of these is `convention`.
  - name: int_odoo_locators_judged
    description: >
      One row per locator of a loaded module that fails, with its place and its cause's. `is_certain`
      says that no module which could not be read may add the target.
  - name: int_odoo_locator_faults
    description: >
      One row per locator that fails, worded as a finding. Its `rule` is `unchecked` where a module that
      could not be read may add the target.
  - name: int_rule_odoo_locators
    description: One row per locator that certainly fails, or per locator that takes another's target away.
  - name: int_rule_odoo_view_members
    description: One row per such fault, or per view of an unknown model, worded as a finding.
  - name: int_odoo_view_member_faults
    description: >
      One row per field or method in a view or a template that its model lacks, or that comes from a
      module which the view's own does not depend on.
  - name: int_rule_odoo_view_syntax
    description: One row per use of syntax that the module's series has dropped, or per view in a cycle.
