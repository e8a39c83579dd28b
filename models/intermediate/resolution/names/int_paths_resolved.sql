{{ config(materialized='table') }}

{{ resolve_paths(ref('int_paths_pass_2')) }}
