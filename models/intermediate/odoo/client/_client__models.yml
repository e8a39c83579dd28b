models:
  - name: int_odoo_templates
    description: >
      One row per template of the web client, or extension of one, in a module.
  - name: int_odoo_template_links
    description: >
      One row per place that names such a template and template that it means. `dst_id` is null for
      none.
  - name: int_odoo_template_nodes
    description: >
      One row per Template node.
  - name: int_odoo_patches
    description: >
      One row per member of a `patch`, with the class or object that it is put on and the member
      that it replaces there.
  - name: int_odoo_web_client_edges
    description: >
      One row per edge of a patch or a template of the web client.
