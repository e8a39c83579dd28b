models:
  - name: int_nodes_united
    description: The nodes of every subject, before zones and provenance.
  - name: int_edges_united
    description: The edges of every subject, before ids and provenance.
