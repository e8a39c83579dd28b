{{ config(materialized='table', meta=paths_by_file('is_including')) }}

{{ resolve_paths(ref('int_paths_pass_1'), condition='is_including') }}
