{{ config(materialized='table') }}

{{ included_containers(ref('int_paths_resolved'), 'not inclusions.is_base', with_assigning=true) }}
