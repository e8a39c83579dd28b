{{ config(materialized='table', meta=paths_by_file('is_inclusion')) }}

-- A base may itself be named through a star import, or be inherited by the class around it.
{{ resolve_paths(ref('int_paths_pass_1'), condition='is_inclusion') }}
