"""Files to facts: what each file says by itself, written to Parquet for dbt to join."""
