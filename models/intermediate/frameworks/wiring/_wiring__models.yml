models:
  - name: int_wiring_links
    description: One row per link to a handler or a template, with the line that it starts from.
  - name: int_wiring_edges
    description: One row per edge to a handler or a template.
  - name: int_wiring_unresolved
    description: One row per message, command line or template's name that leads to no one place.
