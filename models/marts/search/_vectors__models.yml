models:
  - name: kb_vectors
    description: >
      One row per passage that has a dense vector. This model embeds the texts that have none yet,
      unless CODEKB_EMBED is 0.
    config:
      # Vectors arrive after the graph, so they are published beside kb.duckdb and not in it.
      access: protected
    columns:
      - name: node_id
        data_type: uuid
        description: The Symbol, Section or File.
      - name: text_hash
        data_type: uuid
        description: The hash of the passage that was embedded.
      - name: model
        data_type: varchar
        description: The model that embedded it.
      - name: dimension
        data_type: integer
        description: The length of that model's vectors.
      - name: vector
        data_type: float[]
        description: The vector, of length 1.
