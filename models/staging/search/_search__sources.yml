sources:
  - name: reusable
    description: >
      The keyword index as the last build left it in the work database. Empty where that build failed
      or was one of another release, and under --full-refresh.
    tables:
      - name: nodes
        description: The short name of each row of `kb_nodes`.
      - name: passages
        description: The number, node and hash of each row of `kb_passages`.
      - name: terms
        description: The rows of `kb_terms`.
