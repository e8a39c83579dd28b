{{ config(materialized='table') }}

{{ resolve_paths(condition='is_including') }}
