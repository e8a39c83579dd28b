{{ config(materialized='table', meta={'file_in': 'path_id', 'by_file': ['int_path_starts']}) }}

-- The last pass takes every path, now that all star imports and bases are known.
{{ resolve_paths(ref('int_path_starts'), ref('int_paths_pass_2')) }}
