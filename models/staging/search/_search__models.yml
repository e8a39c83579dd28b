models:
  - name: stg_last_passages
    description: One row per passage of the last build, with all that its words were taken from.
  - name: stg_last_terms
    description: One row per word of the last build, with the numbers that its passages had there.
