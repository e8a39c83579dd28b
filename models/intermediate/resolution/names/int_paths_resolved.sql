{{ config(materialized='table', meta=paths_by_file()) }}

-- The last pass takes every path, now that all star imports and bases are known.
{{ resolve_paths(ref('int_paths_pass_2')) }}
