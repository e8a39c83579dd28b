sources:
  - name: findings
    description: What the rules must know beyond the graph, and what silences them.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: abstract_members
      - name: optional_names
      - name: call_forms
      - name: excuses
      - name: ignore_settings
      - name: implementers
      - name: imported_names
      - name: open_types
      - name: signatures
      - name: unseen_names
