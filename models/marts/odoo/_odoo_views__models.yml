models:
  - name: odoo_view_layers
    description: >
      One row per view of a loaded module, with what `codekb odoo view` needs to merge it. A view is
      merged from the applied rows whose last primary view is among its own `primary_ids`.
    config:
      contract: {enforced: true}
    columns:
      - name: xml_id
        data_type: varchar
        description: The full XML id of the view.
      - name: node_id
        data_type: uuid
        description: Its View node.
      - name: primary_ids
        data_type: uuid[]
        description: The primary views among its ancestors and itself, starting with the root.
      - name: position
        data_type: integer
        description: Its place in the order in which the views under one root are applied.
      - name: is_applied
        data_type: boolean
        description: False if it or an ancestor is inactive, deleted, or for another model than its parent.
      - name: module
        data_type: varchar
        description: The module that gives its architecture. That is the last one to overwrite it, if any does.
      - name: repo
        data_type: varchar
        description: The name of that module's repository.
      - name: path
        data_type: varchar
        description: The file that has the architecture.
      - name: line
        data_type: integer
        description: The line on which its record or template starts.
      - name: text_id
        data_type: bigint
        description: That file's row in `kb_texts`.
      - name: text_start
        data_type: integer
        description: Where the record starts in that text, in bytes.
      - name: text_end
        data_type: integer
        description: Where it ends.
