"""Replays the SQL that dbt compiled, on DuckDB alone. docs/incremental.md explains it."""
