{{ config(materialized='table', meta={'file_in': 'path_id', 'by_file': ['int_path_starts']}) }}

{{ resolve_paths(ref('int_path_starts'), ref('int_paths_pass_2')) }}
