sources:
  - name: documents
    description: What the readers of documents, pages and papers found, by blob.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: documents
      - name: sections
      - name: anchors
      - name: links
      - name: mentions
