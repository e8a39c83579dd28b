{{ config(materialized='table') }}

{{ resolve_paths(
    ref('int_path_starts_shared'), ref('int_paths_pass_1'), condition='is_including'
) }}
