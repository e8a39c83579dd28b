seeds:
  - name: node_kinds
    description: One row per value of `kb_nodes.type`, with the specification that names it.
  - name: allowed_pairs
    description: >
      One row per edge type and pair of node kinds that it may join. With cardinality N:1, a source
      has at most one edge of that type.
  - name: zones
    description: >
      One row per policy zone: its edit policy, the folder that the contract gives it, and the names
      of folders that belong to it anywhere, separated by spaces.
  - name: file_languages
    description: The language of a file that no reader names, by its extension.
