models:
  - name: int_resolution_edges
    description: >
      One row per CALLS, USES, REFERENCES, EXTENDS, IMPLEMENTS, OVERRIDES or IMPORTS edge between
      symbols and source files. docs/resolution.md describes the steps that lead here.
