{{ config(materialized='table', meta=paths_by_file('is_including')) }}

{{ resolve_paths(condition='is_including') }}
