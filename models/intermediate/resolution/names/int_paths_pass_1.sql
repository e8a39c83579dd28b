{{ config(materialized='table') }}

{{ resolve_paths(ref('int_path_starts_shared'), condition='is_including') }}
