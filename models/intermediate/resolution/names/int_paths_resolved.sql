{{ config(materialized='table', meta={'file_in': 'path_id'}) }}

{{ resolve_paths(ref('int_paths_pass_2')) }}
