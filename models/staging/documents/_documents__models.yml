models:
  - name: stg_documents
    description: One row per blob that is divided into sections.
  - name: stg_sections
    description: One row per heading in a blob, and one for any text before the first.
  - name: stg_anchors
    description: One row per name by which a link can reach a section of a blob.
  - name: stg_links
    description: One row per section of a blob and target that it links to.
  - name: stg_mentions
    description: One row per section of a blob and code span in it that could name a symbol.
