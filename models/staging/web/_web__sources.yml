sources:
  - name: web
    description: What `codekb add` stored, and what the readers of pages and papers found.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: web_sources
      - name: web_pages
      - name: web_aliases
      - name: web_failures
      - name: page_details
      - name: paper_details
